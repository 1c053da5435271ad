#include "apps/server/loopback.h"

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <random>

#include "base/errors.h"
#include "base/hash.h"

namespace hullcheck {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Tcp = asio::ip::tcp;
using Failure = boost::system::error_code;
using HttpRequest = http::request<http::string_body>;
using HttpResponse = http::response<http::string_body>;

// A browser stores a page's choices under its port, so the same port keeps them from one review to the next.
constexpr uint16_t usual_port = 28471;

std::string new_secret() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

// Comparing hashes means that the time taken says nothing about how much of the secret was guessed.
bool is_secret(const std::string& given, const std::string& secret) {
  return !secret.empty() && hash_of(given) == hash_of(secret) && given == secret;
}

HttpResponse response_with(http::status status, std::string body,
                           const char* type = "text/plain; charset=utf-8") {
  constexpr unsigned http_1_1 = 11;
  HttpResponse response(status, http_1_1, std::move(body));
  response.set(http::field::content_type, type);
  response.set(http::field::cache_control, "no-store");
  response.set("Content-Security-Policy", "frame-ancestors 'none'");
  response.set("Referrer-Policy", "same-origin");
  response.set("X-Content-Type-Options", "nosniff");
  response.keep_alive(false);
  return response;
}

struct Gatekeeper {
  const ServedPage& page;
  std::string host;
  std::string token = new_secret();
  std::string ticket = new_secret();  // Empty once it has been used.

  std::string origin() const { return "http://" + host; }
  std::string page_target() const { return "/?token=" + token; }

  static HttpResponse refusal() {
    return response_with(
        http::status::forbidden,
        "This is not the current review page. Open the address that `hullcheck review` printed.");
  }

  HttpResponse answer_get(const std::string& target) {
    if (is_secret(target, page_target()))
      return response_with(http::status::ok, page.html(), "text/html; charset=utf-8");
    if (ticket.empty() || !is_secret(target, "/?ticket=" + ticket)) return refusal();
    ticket.clear();
    HttpResponse response = response_with(http::status::see_other, "");
    response.set(http::field::location, page_target());
    return response;
  }

  HttpResponse answer(const HttpRequest& request) {
    const std::string target(request.target());
    const std::string stated_origin(request[http::field::origin]);
    // Another site can point its own name at 127.0.0.1, but it cannot change the Host that the browser sends.
    if (std::string(request[http::field::host]) != host ||
        (!stated_origin.empty() && stated_origin != origin()))
      return refusal();
    try {
      if (request.method() == http::verb::get) return answer_get(target);
      if (request.method() != http::verb::post || stated_origin.empty() ||
          !is_secret(std::string(request["X-Hullcheck-Token"]), token))
        return refusal();
      page.act(target.substr(1), request.body());
      return response_with(http::status::ok, "");
    } catch (const std::exception& error) {
      return response_with(http::status::bad_request, error.what());
    }
  }
};

// Browsers open connections that they may never use, so no read is waited for.
struct Connection {
  explicit Connection(Tcp::socket accepted) : socket(std::move(accepted)) {}

  Tcp::socket socket;
  boost::beast::flat_buffer buffer;
  http::request_parser<http::string_body> parser;  // It refuses a header over 8 kB, and a body over 1 MB.
  HttpResponse response;
};

void answer_one_request(const std::shared_ptr<Connection>& connection, Gatekeeper& gatekeeper) {
  const auto hang_up = [connection](Failure failure, size_t /*bytes*/) {
    connection->socket.shutdown(Tcp::socket::shutdown_send, failure);
  };
  http::async_read(connection->socket, connection->buffer, connection->parser,
                   [connection, hang_up, &gatekeeper](Failure failure, size_t /*bytes*/) {
                     connection->response = failure
                                                ? response_with(http::status::bad_request, failure.message())
                                                : gatekeeper.answer(connection->parser.get());
                     connection->response.prepare_payload();
                     http::async_write(connection->socket, connection->response, hang_up);
                   });
}

void accept_connections(Tcp::acceptor& acceptor, Gatekeeper& gatekeeper) {
  acceptor.async_accept([&](Failure failure, Tcp::socket socket) {
    if (!failure) answer_one_request(std::make_shared<Connection>(std::move(socket)), gatekeeper);
    accept_connections(acceptor, gatekeeper);
  });
}

Failure listen_on(Tcp::acceptor& acceptor, uint16_t port) {
  Failure failure;
  acceptor.close(failure);
  acceptor.open(Tcp::v4());
#ifndef _WIN32
  // A review that has just ended must not keep the port, nor must the browser that it started.
  acceptor.set_option(Tcp::acceptor::reuse_address(true));
  fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
#endif
  acceptor.bind({asio::ip::address_v4::loopback(), port}, failure);
  if (!failure) acceptor.listen(Tcp::acceptor::max_listen_connections, failure);
  return failure;
}

}  // namespace

void serve_on_loopback(const ServedPage& page, uint16_t port,
                       const std::function<void(const PageAddresses&)>& on_listening) {
  asio::io_context context;
  Tcp::acceptor acceptor(context);
  Failure failure = listen_on(acceptor, port != 0 ? port : usual_port);
  if (failure && port == 0) failure = listen_on(acceptor, 0);
  if (failure) reject("cannot serve the page on port {}: {}", port, failure.message());

  Gatekeeper gatekeeper{page, fmt::format("127.0.0.1:{}", acceptor.local_endpoint().port())};
  accept_connections(acceptor, gatekeeper);
  on_listening({gatekeeper.origin() + gatekeeper.page_target(),
                gatekeeper.origin() + "/?ticket=" + gatekeeper.ticket});
  context.run();
}

}  // namespace hullcheck
