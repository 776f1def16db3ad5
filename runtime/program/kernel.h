#pragma once

#include <vector>

#include "runtime/parameters/arguments.h"
#include "runtime/program/program.h"

namespace weft {

class Kernel final : public _cl_kernel, public Counted {
 public:
  /// `executables` is what the program's member of that name returned. Throws unless each has the same kernel `name`.
  Kernel(Program& program, std::vector<Ref<Executable>> executables, std::string_view name);
  ~Kernel() override;

  Ref<Kernel> clone() const;

  Program& program() const { return *program_; }
  Context& context() const { return program_->context(); }
  /// That of any device: they agree on the arguments.
  const KernelManifest& manifest() const { return arguments_.kernel(); }
  Arguments& arguments() { return arguments_; }
  const Arguments& arguments() const { return arguments_; }

  /// The code built for the device, or else for its nearest ancestor, or else null. The specification lets a loaded
  /// binary serve every device with the same root.
  KernelCode* findCodeFor(const Device& device) const;
  /// Throws if the kernel cannot run on the queue.
  KernelCode& codeFor(const Queue& queue) const;

 private:
  Ref<Program> program_;
  std::vector<Ref<Executable>> executables_;
  std::vector<KernelCode*> code_;  ///< For each device of the program.
  Arguments arguments_;
};

}  // namespace weft
