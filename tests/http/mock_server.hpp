#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace larder::test {

/// A port on the loopback address that the system gave this test. Until it listens, connections are refused.
class OwnPort {
public:
    OwnPort();
    OwnPort(const OwnPort&) = delete;
    OwnPort& operator=(const OwnPort&) = delete;
    ~OwnPort();

    void listen() const;
    int socket() const { return socket_; }
    /// Such as "127.0.0.1:40000".
    const std::string& address() const { return address_; }

private:
    int socket_;
    std::string address_;
};

/// One request to a `MockServer`, and the way to answer it. The connection closes afterwards.
struct Call {
    std::string head;
    std::string body;
    int socket = -1;

    std::string path() const;
    bool has(std::string_view text) const { return head.find(text) != std::string::npos; }

    /// False once the client has gone.
    bool send(std::string_view bytes) const;
    /// Each of `headers` ends in CRLF.
    void reply(int status, std::string_view content = {}, const std::string& headers = {}) const;
    void hang_until_closed() const;
};

/// Answers each request as `handler` says, however wrongly, on a thread for each connection.
class MockServer {
public:
    explicit MockServer(std::function<void(const Call&)> handler);
    ~MockServer();

    std::string url(const std::string& path = {}) const { return "http://" + port_.address() + path; }

    /// Each request so far, noted before it is answered.
    std::vector<Call> calls() const;

private:
    void accept_connections();
    void serve(int socket);

    std::function<void(const Call&)> handler_;
    OwnPort port_;
    mutable std::mutex mutex_;
    std::vector<Call> calls_;
    std::atomic<bool> stopping_ = false;
    std::thread acceptor_;
};

}  // namespace larder::test
