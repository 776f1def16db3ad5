// The input is the options of a build and of a link, and a word to be quoted.
#include "compiler/frontend/options.h"

#include <llvm/IR/LLVMContext.h>

#include "compiler/requests/build.h"
#include "tests/fuzz/target.h"
#include "weft/quoted_word.h"

namespace weft::test {

using namespace compiler;

void fuzz(std::string_view input) {
  const std::string text(input.substr(0, input.find('\0')));  // The API takes a C string.
  llvm::consumeError(parseLinkOptions(text).takeError());

  const auto quoted = llvm::expectedToOptional(parseBuildOptions("-I " + quotedWord(text)));
  expect(quoted && quoted->includeFolders == std::vector{text}, "a quoted word is read as it was");

  llvm::LLVMContext context;
  const SourceRequest request{.source = "kernel void k() {}", .options = text, .language = {.openclVersion = 310}};
  const BuildReply reply = build(request, {context, /*verify=*/true});
  expect(reply.status == BuildStatus::Success || !reply.log.empty(), "a refusal has a reason");
}

}  // namespace weft::test
