#include "runtime/program/kernel.h"

#include <algorithm>

#include "runtime/base/limits.h"
#include "runtime/commands/queue.h"

namespace weft {
namespace {

bool haveSameArguments(const KernelManifest& first, const KernelManifest& second) {
  return std::ranges::equal(first.arguments, second.arguments, {}, &ArgumentManifest::baseTypeName,
                            &ArgumentManifest::baseTypeName) &&
         std::ranges::equal(first.arguments, second.arguments, [](const auto& a, const auto& b) {
           return a.kind == b.kind && a.offset == b.offset && a.size == b.size;
         });
}

std::vector<KernelCode*> findCode(std::span<const Ref<Executable>> executables, std::string_view name) {
  std::vector<KernelCode*> code;
  for (const Ref<Executable>& executable : executables)
    code.push_back(executable && !isGeneratedKernel(name) ? executable->findKernel(name) : nullptr);

  const auto first = std::ranges::find_if(code, std::identity());
  require(first != code.end(), CL_INVALID_KERNEL_NAME, "the program has no kernel of this name");
  require((*first)->manifest().argumentBytes <= limits::toleratedParameterBytes, CL_OUT_OF_RESOURCES,
          "the kernel's arguments are too large");
  for (size_t index = 0; index < code.size(); ++index)
    require(!executables[index] || (code[index] && haveSameArguments(code[index]->manifest(), (*first)->manifest())),
            CL_INVALID_KERNEL_DEFINITION, "the kernel differs between the program's devices");
  return code;
}

}  // namespace

Kernel::Kernel(Program& program, std::vector<Ref<Executable>> executables, std::string_view name)
    : program_(program),
      executables_(std::move(executables)),
      code_(findCode(executables_, name)),
      arguments_((*std::ranges::find_if(code_, std::identity()))->manifest()) {
  context().requireNotTerminated();
  ++program.kernelCount;
}

Kernel::~Kernel() { --program_->kernelCount; }

Ref<Kernel> Kernel::clone() const {
  Ref<Kernel> copy = make<Kernel>(*program_, executables_, manifest().name);
  copy->arguments_ = arguments_;
  return copy;
}

KernelCode& Kernel::codeFor(const Queue& queue) const {
  require(&context() == &queue.context(), CL_INVALID_CONTEXT, "the kernel belongs to another context");
  KernelCode* code = findCodeFor(queue.device());
  require(code != nullptr, CL_INVALID_PROGRAM_EXECUTABLE, "the program was not built for the queue's device");
  return *code;
}

KernelCode* Kernel::findCodeFor(const Device& device) const {
  for (const Device* builtFor = &device; builtFor; builtFor = builtFor->parent())
    for (size_t index = 0; index < code_.size(); ++index)
      if (program_->devices()[index].get() == builtFor && code_[index]) return code_[index];
  if (program_->origin() == Program::Origin::Binary)
    for (size_t index = 0; index < code_.size(); ++index)
      if (&program_->devices()[index]->ownRoot() == &device.ownRoot() && code_[index]) return code_[index];
  return nullptr;
}

}  // namespace weft
