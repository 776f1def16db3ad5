// cl_intel_media_block_io. The elements of a region are dealt out to the work-items in turn, row by row, and each row
// is padded to a power of two. Coordinates count bytes.
#include "kernels-builtin/group/group.h"
#include "kernels-builtin/image/image.h"

/// The column and the row, within the region, of this work-item's element number `turn`.
HELPER int2 placeOf(int turn, int width) {
  uint index = turn * __weft_sub_group_size() + laneId(), rowBits = 32 - clz(max(width, 1) - 1);
  return (int2)(index & ((1u << rowBits) - 1), index >> rowBits);
}

HELPER int rowBytes(Image image) { return image->levels->size[0] * image->key.texelBytes; }
HELPER __global uchar* rowAt(Image image, int y) {
  return (__global uchar*)image->levels->data + y * image->levels->pitch[0];
}

/// The byte of a row that stands for byte `x`. Past an edge the texel there repeats, with the U and V of its pair.
HELPER int nearestByte(Image image, int x) {
  struct ImageKey key = image->key;
  bool isChroma = key.encoding == TexelPackedYuv && (x & 1) != WEFT_CHANNEL_START(key, 1) / 8;
  int period = isChroma ? 4 : key.texelBytes, end = rowBytes(image), phase = x & (period - 1);
  return x < 0 ? phase : x < end ? x : end - period + phase;
}

#define ELEMENT_ACCESS(T)                                                                                 \
  HELPER T element_##T(Image image, int2 corner, int width, int turn) {                                   \
    int2 place = placeOf(turn, width);                                                                    \
    int x = corner.x + place.x * sizeof(T);                                                               \
    __global uchar* row = rowAt(image, clamp(corner.y + place.y, 0, (int)image->levels->size[1] - 1));    \
    T value = 0;                                                                                          \
    if (x >= 0 && x <= rowBytes(image) - (int)sizeof(T))                                                  \
      __builtin_memcpy((__private uchar*)&value, row + x, sizeof(T));                                     \
    else                                                                                                  \
      for (int i = sizeof(T) - 1; i >= 0; i--) value = (uint)value << 8 | row[nearestByte(image, x + i)]; \
    return value;                                                                                         \
  }                                                                                                       \
  HELPER void setElement(Image image, int2 corner, int width, int height, int turn, T value) {            \
    int2 place = placeOf(turn, width);                                                                    \
    int x = corner.x + place.x * sizeof(T), y = corner.y + place.y;                                       \
    bool isInImage = x >= 0 && x <= rowBytes(image) - (int)sizeof(T) && (uint)y < image->levels->size[1]; \
    if (isInImage && place.x < width && place.y < height)                                                 \
      __builtin_memcpy(rowAt(image, y) + x, (__private uchar*)&value, sizeof(T));                         \
  }
ELEMENT_ACCESS(uchar)
ELEMENT_ACCESS(ushort)
ELEMENT_ACCESS(uint)

#define ELEMENTS_(M, ...) M(0, __VA_ARGS__)
#define GET(turn, T) element_##T(weftDescriptorOf(image), corner, width, turn)
#define SET(turn, N) setElement(weftDescriptorOf(image), corner, width, height, turn, BY_WIDTH(N, x, x[turn]))
#define READ(access, N, T, suffix)                                                              \
  BUILTIN T##N intel_sub_group_media_block_read_##suffix##N(int2 corner, int width, int height, \
                                                            access image2d_t image) {           \
    return (T##N)(ELEMENTS(N, GET, T));                                                         \
  }
#define WRITE(access, N, T, suffix)                                                                      \
  BUILTIN void intel_sub_group_media_block_write_##suffix##N(int2 corner, int width, int height, T##N x, \
                                                             access image2d_t image) {                   \
    ELEMENTS(N, SET, N);                                                                                 \
  }
#define BLOCK(N, T, suffix)       \
  READ(read_only, N, T, suffix)   \
  READ(read_write, N, T, suffix)  \
  WRITE(write_only, N, T, suffix) \
  WRITE(read_write, N, T, suffix)
#define BLOCKS(T, suffix) \
  BLOCK(, T, suffix) BLOCK(2, T, suffix) BLOCK(4, T, suffix) BLOCK(8, T, suffix) BLOCK(16, T, suffix)
BLOCKS(uchar, uc)
BLOCKS(ushort, us)
BLOCKS(uint, ui)
