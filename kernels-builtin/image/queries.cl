// Image queries.
#include "kernels-builtin/image/image.h"

#define SIZE(image) sizeOf(weftDescriptorOf(image)->levels)

#define COMMON_QUERIES(Type, dimensions, N, access)                                                           \
  BUILTIN int get_image_width(access Type image) { return SIZE(image).x; }                                    \
  BUILTIN int get_image_channel_order(access Type image) { return weftDescriptorOf(image)->channelOrder; }    \
  BUILTIN int get_image_channel_data_type(access Type image) { return weftDescriptorOf(image)->channelType; } \
  BUILTIN int get_image_num_mip_levels(access Type image) { return weftDescriptorOf(image)->levelCount; }

#define PLANE_QUERIES(Type)                                          \
  BUILTIN int get_image_height(Type image) { return SIZE(image).y; } \
  BUILTIN int2 get_image_dim(Type image) { return SIZE(image).xy; }

#define QUERIES(access)                                                                       \
  EACH_IMAGE(COMMON_QUERIES, access)                                                          \
  PLANE_QUERIES(access image2d_t)                                                             \
  PLANE_QUERIES(access image2d_depth_t)                                                       \
  PLANE_QUERIES(access image2d_array_t)                                                       \
  PLANE_QUERIES(access image2d_array_depth_t)                                                 \
  BUILTIN int get_image_height(access image3d_t image) { return SIZE(image).y; }              \
  BUILTIN int get_image_depth(access image3d_t image) { return SIZE(image).z; }               \
  BUILTIN int4 get_image_dim(access image3d_t image) { return (int4)(SIZE(image).xyz, 0); }   \
  BUILTIN size_t get_image_array_size(access image1d_array_t image) { return SIZE(image).y; } \
  BUILTIN size_t get_image_array_size(access image2d_array_t image) { return SIZE(image).z; } \
  BUILTIN size_t get_image_array_size(access image2d_array_depth_t image) { return SIZE(image).z; }
QUERIES(read_only)
QUERIES(write_only)
QUERIES(read_write)
