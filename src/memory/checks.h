// Argument checks that buffers, images and pipes share.
#pragma once

#include "runtime/commands/queue.h"
#include "runtime/memory/transfer.h"

namespace weft {

/// Checks the flags of a new object that has no parent, and the host pointer against them.
cl_mem_flags checkedMemoryFlags(cl_mem_flags flags, const void* hostPointer);
/// Checks the flags of an object whose bytes and contents come from another API.
cl_mem_flags checkedImportFlags(cl_mem_flags flags);
/// Checks the flags of a view of `parent`, and adds those that it inherits.
cl_mem_flags checkedViewFlags(const Memory& parent, cl_mem_flags flags);

/// An object of any type in the queue's context.
Memory& checkedMemory(const Queue& queue, cl_mem handle);
Memory& checkedBuffer(const Queue& queue, cl_mem handle);
/// A range within a buffer.
Place checkedRange(const Queue& queue, cl_mem handle, size_t offset, size_t size);
Place checkedHostPlace(const void* pointer);
/// A pattern that tiles the `size` bytes from `start` on.
std::span<const std::byte> checkedPattern(const void* pattern, size_t patternSize, size_t start, size_t size);
void checkMapFlags(cl_map_flags flags);
void checkMigrationFlags(cl_mem_migration_flags flags);

/// These three throw CL_INVALID_OPERATION if the object's flags forbid the access. The last is for a command that
/// writes the object on the device, such as a copy or a fill.
void requireHostReadable(const Memory& memory);
void requireHostWritable(const Memory& memory);
void requireMutable(const Memory& memory);
void requireMappable(const Memory& memory, cl_map_flags flags);

// The commands that both a queue and a command buffer take.
Copy checkedCopy(const Queue& queue, cl_mem source, cl_mem target, size_t sourceOffset, size_t targetOffset,
                 size_t size);
Copy checkedRectCopy(const Queue& queue, cl_mem source, cl_mem target, const size_t* sourceOrigin,
                     const size_t* targetOrigin, const size_t* region, size_t sourceRowPitch, size_t sourceSlicePitch,
                     size_t targetRowPitch, size_t targetSlicePitch);
Fill checkedFill(const Queue& queue, cl_mem target, const void* pattern, size_t patternSize, size_t offset,
                 size_t size);
Copy checkedSvmCopy(const Queue& queue, void* target, const void* source, size_t size);
Fill checkedSvmFill(const Queue& queue, void* target, const void* pattern, size_t patternSize, size_t size);

/// Enqueues a map of `memory` and returns `pointer`, which clEnqueueUnmapMemObject then accepts.
void* submitMap(Queue& queue, cl_command_type type, const Place& place, const Extent& extent, cl_map_flags flags,
                WaitList waits, cl_event* event, bool blocking);

}  // namespace weft
