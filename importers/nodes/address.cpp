#include "importers/nodes/address.h"

#include <sstream>

namespace hullcheck {

Site site_at(const Address& address) {
  return {.handle = fmt::format("{} {} {} {}", address.node, static_cast<int>(address.convention),
                                address.slot, fmt::join(address.shell, " "))};
}

Address address_of(const Site& site) {
  std::istringstream stream(site.handle);
  Address address;
  int convention = 0;
  stream >> address.node >> convention >> address.slot;
  address.convention = static_cast<Convention>(convention);
  for (uint32_t triangle = 0; stream >> triangle;) address.shell.push_back(triangle);
  return address;
}

}  // namespace hullcheck
