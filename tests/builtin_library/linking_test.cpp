#include <gtest/gtest.h>

#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>

#include "compiler/builtins/library.h"

namespace weft::compiler {
namespace {

class Linking : public testing::Test {
 protected:
  /// The error, which is empty on success.
  std::string link(const char* text) {
    llvm::SMDiagnostic diagnostic;
    module = llvm::parseAssemblyString(text, diagnostic, context);
    return module ? llvm::toString(linkBuiltins(*module)) : diagnostic.getMessage().str();
  }

  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module;
};

TEST_F(Linking, KnowsItsNames) {
  EXPECT_TRUE(isBuiltin("_Z13get_global_idj"));
  EXPECT_FALSE(isBuiltin("_Z13get_global_id"));
  EXPECT_FALSE(isBuiltin("__weft_global_id"));
  EXPECT_FALSE(isBuiltin(""));
}

TEST_F(Linking, DefinesOnlyWhatIsCalled) {
  ASSERT_EQ(link(R"(
    declare spir_func void @_Z18work_group_barrierj(i32)
    declare void @unknown()
    define void @f() {
      call spir_func void @_Z18work_group_barrierj(i32 1)
      call void @unknown()
      ret void
    })"),
            "");
  EXPECT_FALSE(llvm::verifyModule(*module, &llvm::errs()));
  EXPECT_TRUE(module->getFunction("_Z18work_group_barrierj")->hasInternalLinkage());
  EXPECT_EQ(module->getFunction("_Z18work_group_barrierj12memory_scope"), nullptr);
  EXPECT_TRUE(module->getFunction("unknown")->isDeclaration());
}

TEST_F(Linking, RefusesADeclarationOfAnotherType) {
  EXPECT_EQ(link(R"(
    declare spir_func float @_Z13get_global_idj(i32)
    define float @f() {
      %id = call spir_func float @_Z13get_global_idj(i32 0)
      ret float %id
    })"),
            "the builtin _Z13get_global_idj is declared with another type");
}

}  // namespace
}  // namespace weft::compiler
