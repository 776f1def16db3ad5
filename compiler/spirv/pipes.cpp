// Pipes. Clang's functions for them take the instructions' operands, in the same order.
#include "compiler/spirv/builtin_call.h"
#include "compiler/spirv/handlers.h"

namespace weft::compiler::spirv {
namespace {

llvm::Value* callWithOperands(Reader& reader, const llvm::Twine& symbol, size_t first) {
  llvm::SmallVector<llvm::Value*> arguments;
  for (size_t index = first; index < reader.current.operands.size(); ++index)
    arguments.push_back(reader.operandType(index).kind == spv::OpTypePointer ? genericOperand(reader, index)
                                                                             : reader.operand(index));
  return callSymbol(reader, symbol, reader.current.type ? reader.resultType() : reader.builder.getVoidTy(), arguments);
}

Handler ofWorkItem(const char* symbol) {
  return [=](Reader& reader) { return callWithOperands(reader, symbol, 0); };
}

Handler ofGroup(const char* name) {
  return [=](Reader& reader) {
    return callWithOperands(reader, llvm::Twine(isOfWorkGroup(reader, 0) ? "__work_group_" : "__sub_group_") + name, 1);
  };
}

Handler query(const char* symbol) {
  return [=](Reader& reader) {
    return callWithOperands(
        reader, llvm::Twine(symbol) + (reader.operandType(0).access == spv::AccessQualifierReadOnly ? "_ro" : "_wo"),
        0);
  };
}

}  // namespace

void addPipes(Handlers& handlers) {
  handlers[spv::OpReadPipe] = ofWorkItem("__read_pipe_2");
  handlers[spv::OpWritePipe] = ofWorkItem("__write_pipe_2");
  handlers[spv::OpReservedReadPipe] = ofWorkItem("__read_pipe_4");
  handlers[spv::OpReservedWritePipe] = ofWorkItem("__write_pipe_4");
  handlers[spv::OpReserveReadPipePackets] = ofWorkItem("__reserve_read_pipe");
  handlers[spv::OpReserveWritePipePackets] = ofWorkItem("__reserve_write_pipe");
  handlers[spv::OpCommitReadPipe] = ofWorkItem("__commit_read_pipe");
  handlers[spv::OpCommitWritePipe] = ofWorkItem("__commit_write_pipe");
  handlers[spv::OpGroupReserveReadPipePackets] = ofGroup("reserve_read_pipe");
  handlers[spv::OpGroupReserveWritePipePackets] = ofGroup("reserve_write_pipe");
  handlers[spv::OpGroupCommitReadPipe] = ofGroup("commit_read_pipe");
  handlers[spv::OpGroupCommitWritePipe] = ofGroup("commit_write_pipe");
  handlers[spv::OpGetNumPipePackets] = query("__get_pipe_num_packets");
  handlers[spv::OpGetMaxPipePackets] = query("__get_pipe_max_packets");
  handlers[spv::OpIsValidReserveId] = [](Reader& reader) {
    return callWithOperands(reader, builtinSymbol("is_valid_reserve_id", {MangledType::named("ocl_reserveid")}), 0);
  };
}

}  // namespace weft::compiler::spirv
