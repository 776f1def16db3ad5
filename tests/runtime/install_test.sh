#!/bin/bash
# Installs under a DESTDIR, and runs the example on what was installed.
set -euo pipefail
cmake=$1 build=$2 example=$3
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT

DESTDIR=$root "$cmake" --install "$build" --prefix /opt/weft
icd=$(find "$root" -name weft.icd)
test "$(cat "$icd")" = /opt/weft/lib/libweft.so
test -f "$root/opt/weft/include/weft/cl_extensions.h"

library=$root/opt/weft/lib/libweft.so
diff <(nm --dynamic --defined-only --just-symbols "$library") - <<END
clGetExtensionFunctionAddress
clGetPlatformInfo
clIcdGetPlatformIDsKHR
END

echo "$library" >"$icd"
OCL_ICD_VENDORS=$icd WEFT_CACHE_DIR=$root/cache "$example"
