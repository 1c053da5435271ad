// A web server for one page, which only that page can use.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace hullcheck {

struct ServedPage {
  std::function<std::string()> html;
  // Does what the page asks with a POST to "/ACTION". If it throws, the page is sent the exception's message.
  std::function<void(const std::string& action, const std::string& body)> act;
};

struct PageAddresses {
  std::string lasting;
  // It works once, and leads to the lasting address. Other users of the machine can read a command line, so
  // this is the one to give to a browser.
  std::string single_use;
};

// Listens on 127.0.0.1 until the program is stopped, and answers one request at a time. A `port` of 0 means
// the usual port, or any free one if that is taken. Throws UsageError if it cannot listen.
void serve_on_loopback(const ServedPage& page, uint16_t port,
                       const std::function<void(const PageAddresses&)>& on_listening);

}  // namespace hullcheck
