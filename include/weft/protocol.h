// What the driver asks of the compiler, and what it hears back.
//
// The driver runs `weftc --worker` with one end of a stream socket as descriptor 3. It sends `encode(Request)`
// (weft/serialization.h) as one message, and receives one message: a CodeReply for a CodeRequest, else a BuildReply.
// The worker ends when the socket closes. It may also end after any reply, as it does when a program passes a limit, so
// a request that finds a used worker gone is sent again to a new one.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "weft/code_mode.h"
#include "weft/debug_info.h"
#include "weft/launch_facts.h"
#include "weft/manifest.h"
#include "weft/program_binary.h"

namespace weft {

inline constexpr char workerFlag[] = "--worker";
inline constexpr int workerSocket = 3;

/// What the device offers to programs.
struct Language {
  /// Names of extensions and of OpenCL C features, such as "cl_khr_fp64" and "__opencl_c_images". Each is a macro.
  std::vector<std::string> features;
  uint32_t openclVersion = 300;  ///< The value of __OPENCL_VERSION__.
};

struct EmbeddedHeader {
  std::string name;
  std::string source;
};

/// clBuildProgram or clCompileProgram, of OpenCL C or C++ for OpenCL.
struct SourceRequest {
  std::string source;  ///< The application's strings, joined and otherwise untouched.
  std::string options;
  std::string workingDirectory;
  std::vector<EmbeddedHeader> headers;
  Language language;
  bool compileOnly = false;
};

struct SpecializationConstant {
  uint32_t id = 0;
  uint64_t bits = 0;
};

/// clBuildProgram or clCompileProgram, of SPIR-V or SPIR.
struct IlRequest {
  std::string il;
  std::string options;
  std::vector<SpecializationConstant> constants;
  Language language;
  bool compileOnly = false;
};

/// clLinkProgram. With one module and no options, it also builds a binary that is not yet executable.
struct LinkRequest {
  std::vector<std::string> modules;  ///< The bitcode of objects and libraries.
  std::string options;
};

using Digest = std::array<uint8_t, 32>;
Digest digestOf(std::string_view bytes);

struct CachePlace {
  std::string folder;
  uint64_t capacity = 0;
  Digest key{};
};

struct CodeRequest {
  std::string module;  ///< The bitcode of an executable.
  KernelManifest kernel;
  Specialization specialization;
  Target target;
  CodeMode mode;
  /// With a capacity: the reserved entry in which the worker leaves its reply if the application has ended by then.
  CachePlace fallback;
  bool wantsListing = false;
};

using Request = std::variant<SourceRequest, IlRequest, LinkRequest, CodeRequest>;

struct FileRead {
  std::string path;  ///< Absolute.
  Digest digest{};
};

/// What shaped a build besides its request. With the working directory in the request, these say when it is stale.
struct Dependencies {
  std::vector<FileRead> filesRead;
  std::vector<std::string> missingPaths;  ///< Absolute paths at which an include was looked for and nothing was.
  bool usesWorkingDirectory = false;      ///< If not, the result is the same from any directory.
  bool repeatable = true;                 ///< False if the result must not be cached, as when it holds __TIME__.
};

enum class BuildStatus : uint8_t { Success, InvalidOptions, Failure };

struct BuildReply {
  BuildStatus status = BuildStatus::Failure;
  std::string log;
  PortableModule module;
  Dependencies dependencies;
};

/// A variant, for people to read.
struct Listing {
  std::string flags;  ///< The lines of a response file that make weftc compile this variant.
  std::string report;
  std::string assembly;
};

struct CodeReply {
  std::string object;  ///< Empty on failure.
  CodeInfo info;
  std::string log;  ///< Why it failed.
  uint64_t compileNanoseconds = 0;
  DebugInfo debug;
  Listing listing;  ///< Empty unless the request wants it.
};

inline constexpr uint64_t maxMessageBytes = uint64_t{1} << 31;

/// False if the peer is gone or the message is too long. Raises no SIGPIPE.
bool sendMessage(int socket, std::string_view message);

/// Nothing if the peer is gone.
std::optional<std::string> receiveMessage(int socket);

/// Bytes that differ between any two builds of the compiler, read from its file. Nothing if that is not there.
std::optional<std::string> compilerIdentity(const std::string& compilerPath);

}  // namespace weft
