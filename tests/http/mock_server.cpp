#include "http/mock_server.hpp"

#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>

namespace larder::test {
namespace {

// A write to a client that has gone must not end the test, and no request may leave by a proxy.
[[maybe_unused]] const bool process_is_set_up =
    std::signal(SIGPIPE, SIG_IGN) != SIG_ERR && setenv("no_proxy", "*", 1) == 0;

bool receive_more(int socket, std::string& into) {
    char buffer[16384];
    const ssize_t count = recv(socket, buffer, sizeof buffer, 0);
    if (count > 0) into.append(buffer, static_cast<std::size_t>(count));
    return count > 0;
}

}  // namespace

OwnPort::OwnPort() : socket_(::socket(AF_INET, SOCK_STREAM, 0)) {
    sockaddr_in place{};
    place.sin_family = AF_INET;
    place.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto* generic = reinterpret_cast<sockaddr*>(&place);
    socklen_t size = sizeof place;
    if (bind(socket_, generic, size) != 0 || getsockname(socket_, generic, &size) != 0) {
        throw std::runtime_error{"cannot get a loopback port"};
    }
    address_ = "127.0.0.1:" + std::to_string(ntohs(place.sin_port));
}

OwnPort::~OwnPort() {
    close(socket_);
}

void OwnPort::listen() const {
    if (::listen(socket_, SOMAXCONN) != 0) throw std::runtime_error{"cannot listen on " + address_};
}

std::string Call::path() const {
    const std::size_t start = head.find(' ') + 1;
    return head.substr(start, head.find(' ', start) - start);
}

bool Call::send(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = ::send(socket, bytes.data(), bytes.size(), 0);
        if (count <= 0) return false;
        bytes.remove_prefix(static_cast<std::size_t>(count));
    }
    return true;
}

void Call::reply(int status, std::string_view content, const std::string& headers) const {
    send("HTTP/1.1 " + std::to_string(status) + " Mock\r\nConnection: close\r\nContent-Length: " +
         std::to_string(content.size()) + "\r\n" + headers + "\r\n" + std::string{content});
}

void Call::hang_until_closed() const {
    for (std::string ignored; receive_more(socket, ignored);) ignored.clear();
}

MockServer::MockServer(std::function<void(const Call&)> handler) : handler_(std::move(handler)) {
    port_.listen();
    acceptor_ = std::thread{[this] { accept_connections(); }};
}

MockServer::~MockServer() {
    stopping_ = true;
    acceptor_.join();
}

std::vector<Call> MockServer::calls() const {
    const std::scoped_lock lock{mutex_};
    return calls_;
}

void MockServer::accept_connections() {
    std::vector<std::pair<int, std::thread>> connections;
    while (!stopping_) {
        pollfd waiting{port_.socket(), POLLIN, 0};
        const int socket = poll(&waiting, 1, 10) > 0 ? accept(port_.socket(), nullptr, nullptr) : -1;
        if (socket >= 0) connections.emplace_back(socket, [this, socket] { serve(socket); });
    }
    for (auto& [socket, thread] : connections) {
        shutdown(socket, SHUT_RDWR);
        thread.join();
        close(socket);
    }
}

void MockServer::serve(int socket) {
    std::string received;
    while (received.find("\r\n\r\n") == std::string::npos) {
        if (!receive_more(socket, received)) return;
    }
    const std::size_t head_size = received.find("\r\n\r\n") + 4;
    Call call{received.substr(0, head_size), received.substr(head_size), socket};
    constexpr std::string_view length = "Content-Length: ";
    const std::size_t size =
        call.has(length) ? std::stoul(call.head.substr(call.head.find(length) + length.size())) : 0;
    while (call.body.size() < size) {
        if (!receive_more(socket, call.body)) return;
    }
    {
        const std::scoped_lock lock{mutex_};
        calls_.push_back(call);
    }
    handler_(call);
    shutdown(socket, SHUT_WR);
}

}  // namespace larder::test
