// cl_intel_subgroups and its relatives: shuffles over two values, and block reads and writes.
#include "kernels-builtin/group/group.h"
#include "kernels-builtin/image/image.h"

#define SHUFFLES(N, T)                                                                                     \
  BUILTIN T##N intel_sub_group_shuffle(T##N x, uint source) { return shuffleLanes(x, source); }            \
  BUILTIN T##N intel_sub_group_shuffle_xor(T##N x, uint mask) { return shuffleLanes(x, laneId() ^ mask); } \
  BUILTIN T##N intel_sub_group_shuffle_down(T##N current, T##N next, uint delta) {                         \
    T##N near = shuffleLanes(current, laneId() + delta), far = shuffleLanes(next, laneId() + delta);       \
    return laneId() + delta < __weft_sub_group_size() ? near : far;                                        \
  }                                                                                                        \
  BUILTIN T##N intel_sub_group_shuffle_up(T##N previous, T##N current, uint delta) {                       \
    T##N near = shuffleLanes(current, laneId() - delta), far = shuffleLanes(previous, laneId() - delta);   \
    return delta <= laneId() ? near : far;                                                                 \
  }
EACH_GENTYPE(EACH_TYPE, SHUFFLES)

#define BROADCAST(N, T) \
  BUILTIN T##N intel_sub_group_broadcast(T##N x, uint source) { return shuffleLanes(x, source); }
#define NARROW_COLLECTIVES(T) EACH_WIDTH(BROADCAST, T) EACH_CORE_OPERATION(LANE_FOLDS, T, intel_sub_group_)
NARROW_COLLECTIVES(char)
NARROW_COLLECTIVES(uchar)
NARROW_COLLECTIVES(short)
NARROW_COLLECTIVES(ushort)

// A block has a row for each element of a vector, and a column for each work-item.
#define ELEMENTS_(M, ...) M(0, __VA_ARGS__)
#define ROW_OF(N, x, row) BY_WIDTH(N, x, x[row])

#define IN_MEMORY(row, p) p[row * __weft_sub_group_size() + laneId()]
#define STORE_ROW(row, N, p, x) IN_MEMORY(row, p) = ROW_OF(N, x, row)
#define MEMORY_BLOCKS(SPACE, N, T, suffix)                                                                           \
  BUILTIN T##N intel_sub_group_block_read##suffix##N(const SPACE T* p) { return (T##N)(ELEMENTS(N, IN_MEMORY, p)); } \
  BUILTIN void intel_sub_group_block_write##suffix##N(SPACE T* p, T##N x) { ELEMENTS(N, STORE_ROW, N, p, x); }

// Coordinates count bytes. A read past an edge repeats the four bytes or the row at that edge; a write is dropped.
HELPER int rowBytes(Image image) { return image->levels->size[0] * image->key.texelBytes; }
HELPER __global uchar* byteAt(Image image, int x, int y) {
  return (__global uchar*)image->levels->data + y * image->levels->pitch[0] + x;
}

#define IMAGE_ELEMENTS(T)                                                                    \
  HELPER T imageElement_##T(Image image, int2 corner, int row) {                             \
    int x = corner.x + laneId() * sizeof(T), end = rowBytes(image);                          \
    int y = clamp(corner.y + row, 0, (int)image->levels->size[1] - 1);                       \
    T value = 0;                                                                             \
    if (x >= 0 && x <= end - (int)sizeof(T)) {                                               \
      __builtin_memcpy((__private uchar*)&value, byteAt(image, x, y), sizeof(T));            \
      return value;                                                                          \
    }                                                                                        \
    for (int i = x + sizeof(T) - 1; i >= x; i--) {                                           \
      int nearest = i < 0 ? i & 3 : i < end ? i : ((end - 1) & ~3) + (i & 3);                \
      value = (ulong)value << 8 | *byteAt(image, min(nearest, end - 1), y);                  \
    }                                                                                        \
    return value;                                                                            \
  }                                                                                          \
  HELPER void setImageElement(Image image, int2 corner, int row, T value) {                  \
    int x = corner.x + laneId() * sizeof(T), y = corner.y + row;                             \
    if (x >= 0 && x <= rowBytes(image) - (int)sizeof(T) && (uint)y < image->levels->size[1]) \
      __builtin_memcpy(byteAt(image, x, y), (__private uchar*)&value, sizeof(T));            \
  }
EACH_UNSIGNED(IMAGE_ELEMENTS)

#define IN_IMAGE(row, T) imageElement_##T(weftDescriptorOf(image), corner, row)
#define SET_IMAGE_ROW(row, N) setImageElement(weftDescriptorOf(image), corner, row, ROW_OF(N, x, row))
#define IMAGE_READ(access, N, T, suffix)                                                    \
  BUILTIN T##N intel_sub_group_block_read##suffix##N(access image2d_t image, int2 corner) { \
    return (T##N)(ELEMENTS(N, IN_IMAGE, T));                                                \
  }
#define IMAGE_WRITE(access, N, T, suffix)                                                            \
  BUILTIN void intel_sub_group_block_write##suffix##N(access image2d_t image, int2 corner, T##N x) { \
    ELEMENTS(N, SET_IMAGE_ROW, N);                                                                   \
  }

#define BLOCK(N, T, suffix)             \
  MEMORY_BLOCKS(__global, N, T, suffix) \
  MEMORY_BLOCKS(__local, N, T, suffix)  \
  IMAGE_READ(read_only, N, T, suffix)   \
  IMAGE_READ(read_write, N, T, suffix)  \
  IMAGE_WRITE(write_only, N, T, suffix) \
  IMAGE_WRITE(read_write, N, T, suffix) \
  BUILTIN void intel_sub_group_block_prefetch##suffix##N(const __global T* p) {}
#define BLOCKS(T, suffix) BLOCK(, T, suffix) BLOCK(2, T, suffix) BLOCK(4, T, suffix) BLOCK(8, T, suffix)
BLOCKS(uint, )
BLOCKS(uint, _ui)
BLOCKS(ulong, _ul)
BLOCKS(ushort, _us)
BLOCKS(uchar, _uc)
BLOCK(16, ushort, _us)
BLOCK(16, uchar, _uc)
