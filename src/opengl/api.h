// The functions of OpenGL that sharing calls. They are looked up at run time, so that the driver links no GL library.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include "runtime/base/error.h"

namespace weft::gl {

// clang-format off
#define WEFT_GL_FUNCTIONS(F)                                                                                         \
  F(BindBuffer) F(BindFramebuffer) F(BindRenderbuffer) F(BindTexture) F(BlitFramebuffer) F(BufferData)               \
  F(BufferSubData) F(CheckFramebufferStatus) F(ClampColor) F(ClientWaitSync) F(CopyBufferSubData)                    \
  F(CopyImageSubData) F(DeleteBuffers) F(DeleteFramebuffers) F(DeleteRenderbuffers) F(DeleteSync) F(DeleteTextures)  \
  F(FenceSync) F(Finish) F(Flush) F(FramebufferRenderbuffer) F(FramebufferTexture2D) F(FramebufferTextureLayer)      \
  F(GenBuffers) F(GenFramebuffers) F(GenRenderbuffers) F(GenTextures) F(GetBufferParameteri64v) F(GetBufferSubData)  \
  F(GetError) F(GetRenderbufferParameteriv) F(GetString) F(GetTexImage) F(GetTexLevelParameteriv)                    \
  F(GetTexParameteriv) F(IsBuffer) F(IsRenderbuffer) F(IsSync) F(IsTexture) F(MapBufferRange) F(PixelStorei)         \
  F(ReadPixels) F(RenderbufferStorage) F(TexImage2D) F(TexSubImage1D) F(TexSubImage2D) F(TexSubImage3D)              \
  F(UnmapBuffer) F(WaitSync)
// clang-format on

struct Api {
#define WEFT_DECLARE(name) decltype(&gl##name) name = nullptr;  // NOLINT(bugprone-macro-parentheses): It is a name.
  WEFT_GL_FUNCTIONS(WEFT_DECLARE)
#undef WEFT_DECLARE
  void (*EGLImageTargetTexture2DOES)(GLenum target, void* image) = nullptr;
  bool isEs = false;

  /// Whether no call has failed since this was last asked.
  bool succeeded() const {
    // A lost context may give an error for ever.
    constexpr int kindsOfError = 8;
    int errors = 0;
    while (errors < kindsOfError && GetError() != GL_NO_ERROR) ++errors;
    return errors == 0;
  }
};

/// Binds an object for a scope. One that stayed bound would outlive its deletion, and might not show later changes.
class Bound {
 public:
  Bound(void (*bind)(GLenum, GLuint), GLenum target, GLuint name) : bind_(bind), target_(target) { bind(target, name); }
  Bound(const Bound&) = delete;
  ~Bound() { bind_(target_, 0); }

 private:
  void (*bind_)(GLenum, GLuint);
  GLenum target_;
};

/// An object of the driver's own, for a scope.
class Temporary {
 public:
  Temporary(void (*generate)(GLsizei, GLuint*), void (*remove)(GLsizei, const GLuint*)) : remove_(remove) {
    generate(1, &name_);
  }
  Temporary(const Temporary&) = delete;
  ~Temporary() { remove_(1, &name_); }

  operator GLuint() const { return name_; }

 private:
  void (*remove_)(GLsizei, const GLuint*);
  GLuint name_ = 0;
};

}  // namespace weft::gl
