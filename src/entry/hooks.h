// What extensions add to the core's entry points. A row of the table of features names the function that fills in its
// part, so the core knows none of them.
#pragma once

#include <map>
#include <vector>

#include "src/entry/reply.h"

namespace weft {

class Arguments;
class Context;
class Device;
class Event;
class ImageFormat;
class Memory;
class Program;
class Queue;
struct KernelManifest;
struct Range;

/// Every hook may throw, which fails the call.
struct Hooks {
  template <class... Parameters>
  using ByName = std::map<cl_properties, void (*)(Parameters...)>;
  template <class... Parameters>
  using List = std::vector<void (*)(Parameters...)>;

  ByName<Reply> platformQueries;
  ByName<const Device&, Reply> deviceQueries;
  ByName<const Queue&, Reply> queueQueries;
  ByName<const Event&, Reply> eventQueries;
  ByName<Memory&, Reply> memoryQueries;
  ByName<Program&, Reply> programQueries;
  ByName<Arguments&, size_t, const void*> executionInfos;

  // These see a new object before the application does: first for each of its properties, and then once.
  ByName<Context&, cl_context_properties> contextProperties;
  ByName<Queue&, cl_queue_properties> queueProperties;
  List<Context&> newContext;
  List<Queue&> newQueue;
  List<const Memory&> newBuffer;

  /// Makes a memory object in the core's place, if a property of this name is given. It reads the whole list.
  struct Importer {
    cl_mem (*buffer)(Context&, const cl_mem_properties*, cl_mem_flags, size_t size, const void* hostPointer);
    cl_mem (*image)(Context&, const cl_mem_properties*, cl_mem_flags, const ImageFormat&, const cl_image_desc&,
                    const void* hostPointer);
  };
  std::map<cl_mem_properties, Importer> importers;

  /// Only in a context that wants advice.
  List<const Queue&, const KernelManifest&, const Range&> newLaunch;
};

const Hooks& hooks();

inline const Hooks::Importer* findImporter(const cl_mem_properties* list) {
  for (; list && *list != 0; list += 2)
    if (const auto found = hooks().importers.find(*list); found != hooks().importers.end()) return &found->second;
  return nullptr;
}

/// Returns whether there is a hook of this name.
template <class... Parameters>
bool callHook(const Hooks::ByName<Parameters...>& table, cl_properties name,
              std::type_identity_t<Parameters>... arguments) {
  const auto found = table.find(name);
  if (found != table.end()) found->second(arguments...);
  return found != table.end();
}

template <class... Parameters>
void callHooks(const Hooks::List<Parameters...>& list, std::type_identity_t<Parameters>... arguments) {
  for (const auto hook : list) hook(arguments...);
}

/// For an object with a list of properties.
template <class Object, class Value>
void adopt(Object& object, const Hooks::ByName<Object&, Value>& properties, const Hooks::List<Object&>& always) {
  const auto list = object.properties();
  for (size_t index = 0; index + 1 < list.size(); index += 2)
    callHook(properties, list[index], object, list[index + 1]);
  callHooks(always, object);
}

}  // namespace weft
