#include "launcher/profile.h"

#include <algorithm>
#include <map>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

#include "weft/trace_format.h"

namespace weft::launcher {
namespace {

struct KernelTimes {
  uint64_t launches = 0;
  double microseconds = 0;
  std::map<std::string, double> microsecondsByWidth;
};

void addLaunch(const llvm::json::Object& event, std::map<std::string, KernelTimes>& kernels) {
  const llvm::json::Object* notes = event.getObject("args");
  if (event.getString("cat") != kernelCategory || !notes) return;
  KernelTimes& kernel = kernels[event.getString("name").value_or("").str()];
  const double microseconds = event.getNumber("dur").value_or(0);
  ++kernel.launches;
  kernel.microseconds += microseconds;
  if (const std::optional<int64_t> width = notes->getInteger("width"))
    kernel.microsecondsByWidth[std::to_string(*width) + (notes->getString("code") == "draft" ? " (draft)" : "")] +=
        microseconds;
}

/// The entries of a map, the one with the most time first.
template <class Value>
std::vector<std::pair<std::string, Value>> ranked(const std::map<std::string, Value>& map, auto timeOf) {
  std::vector<std::pair<std::string, Value>> entries(map.begin(), map.end());
  std::ranges::sort(entries, {},
                    [&](const auto& entry) { return std::pair(-std::invoke(timeOf, entry.second), entry.first); });
  return entries;
}

/// A name from SPIR-V may hold control characters.
std::string printable(std::string name) {
  std::ranges::replace_if(name, [](unsigned char each) { return each < ' '; }, '?');
  return name;
}

}  // namespace

void printProfile(const GrowingFile& trace, llvm::raw_ostream& out) {
  std::map<std::string, KernelTimes> kernels;
  const std::string mark = llvm::formatv(R"("cat":"{0}")", kernelCategory);
  trace.forEachNewLine([&](llvm::StringRef line) {
    if (!line.contains(mark)) return;  // Most events are calls, and parsing them would take long.
    const auto event = llvm::expectedToOptional(llvm::json::parse(line.rtrim(',')));
    if (event && event->getAsObject()) addLaunch(*event->getAsObject(), kernels);
  });
  if (kernels.empty()) {
    out << "weft-run: no kernel was launched\n";
    return;
  }

  double total = 1e-9;
  size_t widest = 0;
  for (const auto& [name, kernel] : kernels) {
    total += kernel.microseconds;
    widest = std::max(widest, name.size());
  }
  const unsigned column = std::clamp<size_t>(widest, 6, 48);
  out << llvm::left_justify("kernel", column) << "  launches     total ms   share      mean us  width\n";
  for (const auto& [name, kernel] : ranked(kernels, &KernelTimes::microseconds)) {
    const auto widths = ranked(kernel.microsecondsByWidth, std::identity());
    out << llvm::left_justify(printable(name), column)
        << llvm::formatv("  {0,8}  {1,11:F3}  {2,6:P1}  {3,11:F1}  {4}\n", kernel.launches, kernel.microseconds / 1000,
                         kernel.microseconds / total, kernel.microseconds / static_cast<double>(kernel.launches),
                         llvm::join(llvm::make_first_range(widths), ", "));
  }
}

}  // namespace weft::launcher
