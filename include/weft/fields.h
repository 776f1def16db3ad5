// The members of every struct that is sent or stored. Program binaries hold these names, so a name never changes.
// A reader skips names that it does not know, and leaves the default value in a member that it does not find.
#pragma once

#include <string_view>
#include <tuple>

#include "weft/protocol.h"

namespace weft {

template <class Struct, class Member>
struct Field {
  std::string_view name;
  Member Struct::* member;
};

template <class Struct>
struct Fields;

/// Lists the members of a struct, each as WEFT_FIELD(member). Serializing a struct with one left out does not compile.
#define WEFT_FIELDS(Struct, ...)                   \
  template <>                                      \
  struct Fields<Struct> {                          \
    using Self = Struct;                           \
    static constexpr std::tuple list{__VA_ARGS__}; \
  }
#define WEFT_FIELD(member) \
  Field<Self, decltype(Self::member)> { #member, &Self::member }

WEFT_FIELDS(ArgumentManifest, WEFT_FIELD(kind), WEFT_FIELD(offset), WEFT_FIELD(size), WEFT_FIELD(name),
            WEFT_FIELD(typeName), WEFT_FIELD(baseTypeName), WEFT_FIELD(accessQualifier), WEFT_FIELD(typeQualifiers));
WEFT_FIELDS(KernelManifest, WEFT_FIELD(name), WEFT_FIELD(arguments), WEFT_FIELD(argumentBytes), WEFT_FIELD(attributes),
            WEFT_FIELD(requiredLocalSize), WEFT_FIELD(subGroupSize), WEFT_FIELD(requiresSubGroupSize),
            WEFT_FIELD(requiredSubGroups), WEFT_FIELD(localBytes), WEFT_FIELD(privateBytes),
            WEFT_FIELD(uniformGroupsOnly), WEFT_FIELD(seesGroups), WEFT_FIELD(usesPrintf), WEFT_FIELD(optimize),
            WEFT_FIELD(flushesDenormals));
WEFT_FIELDS(Manifest, WEFT_FIELD(kernels), WEFT_FIELD(variableBytes));
WEFT_FIELDS(PortableModule, WEFT_FIELD(kind), WEFT_FIELD(bitcode), WEFT_FIELD(manifest));

WEFT_FIELDS(KnownArgument, WEFT_FIELD(index), WEFT_FIELD(bits));
WEFT_FIELDS(LaunchFacts, WEFT_FIELD(localSize), WEFT_FIELD(longDimensions), WEFT_FIELD(smallIds),
            WEFT_FIELD(zeroOffset), WEFT_FIELD(smallBuffers), WEFT_FIELD(disjointBuffers), WEFT_FIELD(outgrowsCaches),
            WEFT_FIELD(wholeTiles), WEFT_FIELD(fusibleGroups));
WEFT_FIELDS(Specialization, WEFT_FIELD(facts), WEFT_FIELD(arguments), WEFT_FIELD(draft), WEFT_FIELD(plan));
WEFT_FIELDS(Checks, WEFT_FIELD(bounds), WEFT_FIELD(races), WEFT_FIELD(uninitialized), WEFT_FIELD(api));
WEFT_FIELDS(CodeMode, WEFT_FIELD(zeroesPrivateMemory), WEFT_FIELD(stoppable), WEFT_FIELD(runsWarps),
            WEFT_FIELD(checks));
WEFT_FIELDS(Target, WEFT_FIELD(triple), WEFT_FIELD(cpu), WEFT_FIELD(features), WEFT_FIELD(vectorWidth));
WEFT_FIELDS(Tally, WEFT_FIELD(argument), WEFT_FIELD(operation), WEFT_FIELD(elementBytes));
WEFT_FIELDS(SourceFrame, WEFT_FIELD(function), WEFT_FIELD(file), WEFT_FIELD(text), WEFT_FIELD(line),
            WEFT_FIELD(column));
WEFT_FIELDS(CheckSite, WEFT_FIELD(kind), WEFT_FIELD(bytes), WEFT_FIELD(alignment), WEFT_FIELD(subject),
            WEFT_FIELD(frames));
WEFT_FIELDS(CheckObject, WEFT_FIELD(kind), WEFT_FIELD(name), WEFT_FIELD(argument), WEFT_FIELD(bytes),
            WEFT_FIELD(elementBytes), WEFT_FIELD(cellShift), WEFT_FIELD(planes), WEFT_FIELD(tracksDefinedness));
WEFT_FIELDS(CheckTable, WEFT_FIELD(frames), WEFT_FIELD(sites), WEFT_FIELD(objects), WEFT_FIELD(sharesStamps),
            WEFT_FIELD(hasBarriers));
WEFT_FIELDS(CodeInfo, WEFT_FIELD(scratchBytes), WEFT_FIELD(scratchBytesPerItem), WEFT_FIELD(stackBytes),
            WEFT_FIELD(hasStackVariables), WEFT_FIELD(laneGrid), WEFT_FIELD(laneDimension), WEFT_FIELD(width),
            WEFT_FIELD(fusesGroups), WEFT_FIELD(gainsFromFusing), WEFT_FIELD(estimatedCost), WEFT_FIELD(hasLoops),
            WEFT_FIELD(transposes), WEFT_FIELD(keepsVectors), WEFT_FIELD(isDraft), WEFT_FIELD(exchangesValues),
            WEFT_FIELD(hotArguments), WEFT_FIELD(tallies), WEFT_FIELD(otherPlans), WEFT_FIELD(checks));
WEFT_FIELDS(SourceFile, WEFT_FIELD(name), WEFT_FIELD(text));
WEFT_FIELDS(LineRow, WEFT_FIELD(offset), WEFT_FIELD(file), WEFT_FIELD(line));
WEFT_FIELDS(DebugInfo, WEFT_FIELD(files), WEFT_FIELD(rows), WEFT_FIELD(isForDebugger), WEFT_FIELD(fiberBytes),
            WEFT_FIELD(lockStepSize));

WEFT_FIELDS(Language, WEFT_FIELD(features), WEFT_FIELD(openclVersion));
WEFT_FIELDS(EmbeddedHeader, WEFT_FIELD(name), WEFT_FIELD(source));
WEFT_FIELDS(SourceRequest, WEFT_FIELD(source), WEFT_FIELD(options), WEFT_FIELD(workingDirectory), WEFT_FIELD(headers),
            WEFT_FIELD(language), WEFT_FIELD(compileOnly));
WEFT_FIELDS(SpecializationConstant, WEFT_FIELD(id), WEFT_FIELD(bits));
WEFT_FIELDS(IlRequest, WEFT_FIELD(il), WEFT_FIELD(options), WEFT_FIELD(constants), WEFT_FIELD(language),
            WEFT_FIELD(compileOnly));
WEFT_FIELDS(LinkRequest, WEFT_FIELD(modules), WEFT_FIELD(options));
WEFT_FIELDS(CachePlace, WEFT_FIELD(folder), WEFT_FIELD(capacity), WEFT_FIELD(key));
WEFT_FIELDS(CodeRequest, WEFT_FIELD(module), WEFT_FIELD(kernel), WEFT_FIELD(specialization), WEFT_FIELD(target),
            WEFT_FIELD(mode), WEFT_FIELD(fallback), WEFT_FIELD(wantsListing));

WEFT_FIELDS(FileRead, WEFT_FIELD(path), WEFT_FIELD(digest));
WEFT_FIELDS(Dependencies, WEFT_FIELD(filesRead), WEFT_FIELD(missingPaths), WEFT_FIELD(usesWorkingDirectory),
            WEFT_FIELD(repeatable));
WEFT_FIELDS(BuildReply, WEFT_FIELD(status), WEFT_FIELD(log), WEFT_FIELD(module), WEFT_FIELD(dependencies));
WEFT_FIELDS(Listing, WEFT_FIELD(flags), WEFT_FIELD(report), WEFT_FIELD(assembly));
WEFT_FIELDS(CodeReply, WEFT_FIELD(object), WEFT_FIELD(info), WEFT_FIELD(log), WEFT_FIELD(compileNanoseconds),
            WEFT_FIELD(debug), WEFT_FIELD(listing));

}  // namespace weft
