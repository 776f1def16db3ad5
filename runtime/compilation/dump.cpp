#include "runtime/compilation/dump.h"

#include <algorithm>
#include <atomic>

#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Support/FileSystem.h>

#include "runtime/base/cancellation.h"
#include "runtime/base/files.h"
#include "runtime/base/output.h"
#include "runtime/base/settings.h"
#include "weft/quoted_word.h"
#include "weft/serialization.h"

namespace weft {
namespace {

constexpr char responseEnding[] = ".args";

std::string pathOf(const std::string& name) { return settings().dumpFolder + "/" + name; }

void save(const std::string& name, std::string_view bytes) {
  static std::atomic_flag reported;
  const DeferredCancellation deferred;
  if (const std::error_code error = replaceFile(pathOf(name), bytes); error && !reported.test_and_set())
    warn("WEFT_DUMP cannot save " + pathOf(name) + ": " + error.message());
}

std::string tagOf(const Digest& digest, size_t bytes) {
  return llvm::toHex(llvm::ArrayRef(digest).take_front(bytes), /*LowerCase=*/true);
}

/// A variant knows no more of its program than the module.
std::string programName(const Digest& bitcodeDigest) { return "program-" + tagOf(bitcodeDigest, 5); }

/// A name from SPIR-V may hold any bytes.
std::string asFileName(llvm::StringRef kernel) {
  constexpr size_t mostBytes = 128;
  std::string name = kernel.take_front(mostBytes).str();
  std::ranges::replace_if(name, [](char each) { return !llvm::isAlnum(each); }, '_');
  return name;
}

std::string lineOf(const std::string& word) {
  std::string line = quotedWord(word);
  line.back() = '\n';
  return line;
}

/// weftc splits a response file as it splits an option string, so the options are copied as they are.
std::string commonLines(const auto& request) {
  return request.options + "\n" + (request.compileOnly ? "--compile-only\n" : "") +
         "--features=" + llvm::join(request.language.features, ",") + "\n";
}

void dumpSource(const std::string& name, const SourceRequest& request, bool usesWorkingDirectory) {
  save(name + ".cl", request.source);
  std::string lines = lineOf(pathOf(name + ".cl"));
  if (!request.headers.empty()) lines += lineOf("-I" + pathOf(name + ".include"));
  // The first header of a name counts, so it is saved last. None may leave the folder.
  for (const EmbeddedHeader& header : llvm::reverse(request.headers))
    if (!llvm::is_contained(llvm::split(header.name, '/'), "..")) save(name + ".include/" + header.name, header.source);
  if (usesWorkingDirectory && !request.workingDirectory.empty())
    lines += lineOf("--directory=" + request.workingDirectory);
  save(name + responseEnding, lines + commonLines(request));
}

void dumpIl(const std::string& name, const IlRequest& request) {
  const std::string file = name + (llvm::identify_magic(request.il) == llvm::file_magic::bitcode ? ".bc" : ".spv");
  save(file, request.il);
  std::string lines = lineOf(pathOf(file));
  for (const auto& [id, bits] : request.constants)
    lines += "--constant=" + std::to_string(id) + "=" + std::to_string(bits) + "\n";
  save(name + responseEnding, lines + commonLines(request));
}

}  // namespace

bool isDumping() { return !settings().dumpFolder.empty(); }

void dumpBuild(const Request& request, const BuildReply& reply) {
  const auto* source = std::get_if<SourceRequest>(&request);
  if (source && source->source.empty()) return;  // It only tries the options.
  const bool isBuilt = reply.status == BuildStatus::Success;
  const std::string name =
      isBuilt ? programName(digestOf(reply.module.bitcode)) : "failed-" + tagOf(digestOf(encode(request)), 5);
  if (!reply.log.empty()) save(name + ".log", reply.log);
  if (source)
    dumpSource(name, *source, !isBuilt || reply.dependencies.usesWorkingDirectory);
  else if (const auto* il = std::get_if<IlRequest>(&request))
    dumpIl(name, *il);
  else if (isBuilt)
    dumpBinary(reply.module);
}

void dumpBinary(const PortableModule& module) {
  const DeferredCancellation deferred;
  const std::string name = programName(digestOf(module.bitcode));
  // Many applications build from source, and then load the binary that they got.
  if (llvm::sys::fs::exists(pathOf(name + responseEnding))) return;
  save(name + ".bin", writeProgramBinary(module));
  save(name + responseEnding, lineOf(pathOf(name + ".bin")));
}

void dumpVariant(const Digest& bitcodeDigest, const std::string& kernel, const Listing& listing) {
  const std::string name = asFileName(kernel) + "-" + tagOf(bitcodeDigest, 5) + "-" + tagOf(digestOf(listing.flags), 3);
  save(name + responseEnding, "@" + programName(bitcodeDigest) + responseEnding + "\n" + listing.flags);
  save(name + ".report", listing.report);
  save(name + ".s", listing.assembly);
}

}  // namespace weft
