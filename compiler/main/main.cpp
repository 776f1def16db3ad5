#include <string_view>

#include "compiler/main/tool.h"
#include "compiler/main/worker.h"
#include "weft/protocol.h"

int main(int count, char** words) {
  if (count == 2 && std::string_view(words[1]) == weft::workerFlag) return weft::compiler::runWorker();
  return weft::compiler::runTool({words + 1, words + count});
}
