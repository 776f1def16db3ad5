// What checked kernels and the runtime agree on. docs/checking.md explains it.
#pragma once

#include <cstdint>

namespace weft {

/// Checked code carries a tag with each pointer: these flags, and above them the index of its object.
enum ObjectFlag : uint32_t {
  ForbidsReads = 1,
  ForbidsWrites = 2,
  HasDefinedness = 4,
  HasStamps = 8,
  HoldsResults = 16,  ///< It is global memory.
  IsLocal = 32,
  HasExtents = 64,
};
inline constexpr unsigned objectIndexShift = 8;

/// Where a work-item last read memory that nobody had written: the object's index above this many bits of offset.
inline constexpr unsigned originOffsetBits = 40;

/// A pointer into memory of unknown size is in the middle of an object of this size.
inline constexpr uint64_t unboundedSize = uint64_t{1} << 62;

/// The offsets from `begin` up to `end`.
struct ByteRange {
  uint64_t begin = UINT64_MAX;
  uint64_t end = 0;

  bool isEmpty() const { return begin >= end; }
  bool overlaps(const ByteRange& other) const { return begin < other.end && other.begin < end; }
};

/// An object, as one thread of one launch sees it.
struct ObjectRecord {
  uint64_t address = 0;  ///< Of its first byte.
  uint64_t start = 0;    ///< The offset at which the argument points.
  uint64_t size = 0;
  uint64_t tag = 0;
  uint8_t* definedness = nullptr;  ///< A set bit for each bit that has been written.
  uint64_t* stamps = nullptr;
  uint64_t planeBytes = 0;
  ByteRange extents[2];  ///< What has been read, and what written.
};

/// Each cell has a stamp for its last plain write, two for plain reads and two for atomic accesses. Of two, the second
/// is by another work-item than the first.
enum Plane : unsigned { WritePlane, ReadPlane, OtherReadPlane, AtomicPlane, OtherAtomicPlane, PlaneCount };

/// A stamp says who accessed a cell. From its high bits down it holds the group, the group's time, the work-item, the
/// flags below and the site. Zero is no stamp. The widths of the first three depend on the launch.
inline constexpr unsigned stampSiteBits = 17;
inline constexpr unsigned stampItemShift = stampSiteBits + 2;

/// Writes of the same value are no race. So the last write's stamp tells what it hides of the writes before it.
enum StampFlag : uint32_t {
  HidesOtherValue = 1 << stampSiteBits,   ///< The work-item wrote another value at the same time.
  HidesOtherWriter = 2 << stampSiteBits,  ///< Another wrote the same value. The driver has its stamp.
};

/// A work-item's history is the number of barriers that it has reached, above this many bits for the site of the last.
inline constexpr unsigned historySiteBits = 32;

/// What Launch::checks points to. Checked code is called for one group at a time.
struct CheckState {
  // These have their bits where a stamp has them.
  uint64_t group = 0;
  uint64_t tick = 0;       ///< The unit of time.
  uint64_t lastTime = 0;   ///< Where time stops. The times of asynchronous copies lie beyond.
  uint64_t ownerMask = 0;  ///< The group and the work-item. With all bits set, the latter is an asynchronous copy.

  uint64_t zero = 0;  ///< Added to an address, it hides from the compiler that a load reads what was just stored.
  uint64_t* histories = nullptr;
  ObjectRecord* objects = nullptr;
};

/// What a work-item tells `__weft_check_synchronize`, which gives it its next time.
enum class SyncEvent : uint32_t { Barrier, SubGroupBarrier, Release, Acquire, CopyFence };

/// When `__weft_check_race` is called.
enum class RaceMoment : uint32_t { Before, BeforeSameValue, After, AfterSameValue };

/// OpenCL C's flags for barriers.
enum FenceFlag : uint32_t { LocalFence = 1, GlobalFence = 2 };

/// A release or an acquire has the flags of the memory that it orders, and these.
enum AtomicFlag : uint32_t {
  OnLocalAtomic = 4,
  FollowsRelease = 8,  ///< An acquire by an update that has released too.
};

}  // namespace weft
