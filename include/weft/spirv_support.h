// What the SPIR-V reader takes. The driver's queries answer from the same lists.
#pragma once

#include <cstdint>
#include <spirv/unified1/spirv.hpp>
#include <string_view>

namespace weft {

inline constexpr uint32_t latestSpirvMinorVersion = 6;

// These are newer than Debian 12's SPIRV-Headers.
inline constexpr auto spirvCapabilitySubgroupBufferPrefetch = static_cast<spv::Capability>(6220);
inline constexpr auto spirvOpSubgroupBlockPrefetch = static_cast<spv::Op>(6221);
inline constexpr auto spirvCapabilityBFloat16Conversion = static_cast<spv::Capability>(6115);
inline constexpr auto spirvOpConvertFToBF16 = static_cast<spv::Op>(6116);
inline constexpr auto spirvOpConvertBF16ToF = static_cast<spv::Op>(6117);
inline constexpr auto spirvOpExtInstWithForwardRefs = static_cast<spv::Op>(4433);  ///< Only for debug information.

struct SpirvCapability {
  spv::Capability capability;
  /// The device's feature that brings it, if it is optional. Producers declare capabilities whatever the device says,
  /// so this governs only the query.
  std::string_view feature = {};
};

inline constexpr SpirvCapability spirvCapabilities[] = {
    {spv::CapabilityAddresses},
    {spv::CapabilityLinkage},
    {spv::CapabilityKernel},
    {spv::CapabilityVector16},
    {spv::CapabilityFloat16Buffer},
    {spv::CapabilityFloat16},
    {spv::CapabilityFloat64},
    {spv::CapabilityInt8},
    {spv::CapabilityInt16},
    {spv::CapabilityInt64},
    {spv::CapabilityInt64Atomics},
    {spv::CapabilityUniformDecoration},
    {spv::CapabilityExpectAssumeKHR},
    {spv::CapabilityFPFastMathModeINTEL},
    {spv::CapabilityMemoryAccessAliasingINTEL},
    {spv::CapabilityOptNoneINTEL},
    {spv::CapabilityUnstructuredLoopControlsINTEL},
    {spv::CapabilityGenericPointer, "__opencl_c_generic_address_space"},
    {spv::CapabilityImageBasic, "__opencl_c_images"},
    {spv::CapabilityLiteralSampler, "__opencl_c_images"},
    {spv::CapabilitySampled1D, "__opencl_c_images"},
    {spv::CapabilityImage1D, "__opencl_c_images"},
    {spv::CapabilitySampledBuffer, "__opencl_c_images"},
    {spv::CapabilityImageBuffer, "__opencl_c_images"},
    {spv::CapabilityImageReadWrite, "__opencl_c_read_write_images"},
    {spv::CapabilityImageMipmap, "cl_khr_mipmap_image_writes"},
    {spv::CapabilityPipes, "__opencl_c_pipes"},
    {spv::CapabilityDeviceEnqueue, "__opencl_c_device_enqueue"},
    {spv::CapabilityGroups, "__opencl_c_subgroups"},
    {spv::CapabilitySubgroupDispatch, "__opencl_c_subgroups"},
    {spv::CapabilityGroupNonUniform, "cl_khr_subgroup_non_uniform_vote"},
    {spv::CapabilityGroupNonUniformVote, "cl_khr_subgroup_non_uniform_vote"},
    {spv::CapabilityGroupNonUniformArithmetic, "cl_khr_subgroup_non_uniform_arithmetic"},
    {spv::CapabilityGroupNonUniformBallot, "cl_khr_subgroup_ballot"},
    {spv::CapabilityGroupNonUniformShuffle, "cl_khr_subgroup_shuffle"},
    {spv::CapabilityGroupNonUniformShuffleRelative, "cl_khr_subgroup_shuffle_relative"},
    {spv::CapabilityGroupNonUniformClustered, "cl_khr_subgroup_clustered_reduce"},
    {spv::CapabilityGroupNonUniformRotateKHR, "cl_khr_subgroup_rotate"},
    {spv::CapabilityGroupUniformArithmeticKHR, "__opencl_c_work_group_collective_functions"},
    {spv::CapabilitySubgroupShuffleINTEL, "cl_intel_subgroups"},
    {spv::CapabilitySubgroupBufferBlockIOINTEL, "cl_intel_subgroups"},
    {spv::CapabilitySubgroupImageBlockIOINTEL, "cl_intel_subgroups"},
    {spirvCapabilitySubgroupBufferPrefetch, "cl_intel_subgroup_buffer_prefetch"},
    {spv::CapabilitySubgroupImageMediaBlockIOINTEL, "cl_intel_spirv_media_block_io"},
    {spv::CapabilitySplitBarrierINTEL, "cl_intel_split_work_group_barrier"},
    {spirvCapabilityBFloat16Conversion, "cl_intel_bfloat16_conversions"},
    {spv::CapabilityBitInstructions, "cl_khr_extended_bit_ops"},
    {spv::CapabilityDotProduct, "cl_khr_integer_dot_product"},
    {spv::CapabilityDotProductInputAll, "cl_khr_integer_dot_product"},
    {spv::CapabilityDotProductInput4x8Bit, "cl_khr_integer_dot_product"},
    {spv::CapabilityDotProductInput4x8BitPacked, "cl_khr_integer_dot_product"},
    {spv::CapabilityShaderClockKHR, "cl_khr_kernel_clock"},
    {spv::CapabilityAtomicFloat16AddEXT, "cl_ext_float_atomics"},
    {spv::CapabilityAtomicFloat32AddEXT, "cl_ext_float_atomics"},
    {spv::CapabilityAtomicFloat64AddEXT, "cl_ext_float_atomics"},
    {spv::CapabilityAtomicFloat16MinMaxEXT, "cl_ext_float_atomics"},
    {spv::CapabilityAtomicFloat32MinMaxEXT, "cl_ext_float_atomics"},
    {spv::CapabilityAtomicFloat64MinMaxEXT, "cl_ext_float_atomics"},
};

inline constexpr const char* spirvExtensions[] = {
    "SPV_EXT_shader_atomic_float16_add",
    "SPV_EXT_shader_atomic_float_add",
    "SPV_EXT_shader_atomic_float_min_max",
    "SPV_INTEL_bfloat16_conversion",
    "SPV_INTEL_fp_fast_math_mode",
    "SPV_INTEL_media_block_io",
    "SPV_INTEL_memory_access_aliasing",
    "SPV_INTEL_optnone",
    "SPV_INTEL_split_barrier",
    "SPV_INTEL_subgroup_buffer_prefetch",
    "SPV_INTEL_subgroups",
    "SPV_INTEL_unstructured_loop_controls",
    "SPV_KHR_bit_instructions",
    "SPV_KHR_expect_assume",
    "SPV_KHR_integer_dot_product",
    "SPV_KHR_linkonce_odr",
    "SPV_KHR_no_integer_wrap_decoration",
    "SPV_KHR_non_semantic_info",
    "SPV_KHR_shader_clock",
    "SPV_KHR_subgroup_rotate",
    "SPV_KHR_uniform_group_instructions",
};

inline constexpr const char* spirvInstructionSets[] = {"OpenCL.std", "OpenCL.DebugInfo.100"};

}  // namespace weft
