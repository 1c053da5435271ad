#include "audit/os.h"

#include <unistd.h>

namespace hullcheck::os {

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

}  // namespace hullcheck::os
