#include "../uniform_arithmetic.h"
