#include "http/nginx.hpp"

#include "core/platform/files.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

namespace larder::test {
namespace {

std::string find_program(const std::string& name) {
    const char* path = std::getenv("PATH");
    std::istringstream folders{std::string{path != nullptr ? path : ""} + ":/usr/sbin"};
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (internal::file_status(internal::join_path(folder, name))) return internal::join_path(folder, name);
    }
    return {};
}

pid_t spawn(std::vector<std::string> words, std::string variable) {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    char* environment[] = {variable.data(), nullptr};
    pid_t process = 0;
    if (posix_spawn(&process, find_program(words[0]).c_str(), nullptr, nullptr, arguments.data(), environment) != 0) {
        throw std::runtime_error{"cannot start " + words[0]};
    }
    return process;
}

void replace_in(std::string& text, std::string_view from, const std::string& to) {
    if (text.find(from) == std::string::npos) throw std::runtime_error{"the manual no longer has " + std::string{from}};
    text.replace(text.find(from), from.size(), to);
}

std::string manuals_server_block(const std::string& name) {
    constexpr std::string_view fence = "```nginx\n";
    std::string page{internal::read_file(LARDER_SOURCE_DIR "/docs/" + name)->text()};
    page.erase(0, page.find(fence) + fence.size());
    return page.substr(0, page.find("```"));
}

}  // namespace

bool Nginx::available() {
    return std::getenv("LARDER_SKIP_NOTHING") != nullptr ||
           (!find_program("nginx").empty() && !find_program("openssl").empty());
}

Nginx::Nginx(Manual manual, Scheme scheme) : scheme_(scheme == Scheme::https ? "https://" : "http://") {
    waitpid(spawn({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                   "-batch", "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout",
                   folder_ / "key.pem", "-out", certificate()},
                  "LC_ALL=C"),
            nullptr, 0);

    std::string server = manuals_server_block(manual == Manual::team_cache ? "team-cache.md" : "publishing.md");
    replace_in(server, "listen 443 ssl;",
               "listen " + port_.address() + (scheme == Scheme::https ? " ssl" : "") +
                   "; location /moved { return 302 $arg_to; }");
    replace_in(server, "/etc/larder/cert.pem", "cert.pem");
    replace_in(server, "/etc/larder/key.pem", "key.pem");
    replace_in(server, manual == Manual::team_cache ? "/var/cache/larder" : "/var/www/content", ".");
    std::string http = "access_log access.log;";
    for (const char* kind : {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"}) {
        http += std::string{kind} + "_temp_path temporary;";
    }
    const std::string user = geteuid() == 0 ? "user root;" : "";
    folder_.write("nginx.conf",
                  user + "daemon off; pid nginx.pid; error_log error.log; events {} http {" + http + server + "}");

    // nginx takes over a socket that is already listening, so no other program can get the port first.
    port_.listen();
    process_ = spawn({"nginx", "-p", folder_.path(), "-c", "nginx.conf", "-e", "error.log"},
                     "NGINX=" + std::to_string(port_.socket()) + ";");
}

std::vector<LoggedRequest> Nginx::take_requests() {
    // It logs after it answers. Its one worker has logged all earlier requests by the time that it closes ours.
    sockaddr_storage address{};
    socklen_t size = sizeof address;
    const int client = socket(AF_INET, SOCK_STREAM, 0);
    constexpr std::string_view request = "GET /end-of-log HTTP/1.0\r\n\r\n";
    const bool sent = getsockname(port_.socket(), reinterpret_cast<sockaddr*>(&address), &size) == 0 &&
                      connect(client, reinterpret_cast<sockaddr*>(&address), size) == 0 &&
                      send(client, request.data(), request.size(), 0) > 0;
    for (char reply[512]; sent && recv(client, reply, sizeof reply, 0) > 0;) {
    }
    close(client);
    if (!sent) throw std::runtime_error{"nginx does not answer"};

    std::vector<LoggedRequest> requests;
    std::istringstream log{folder_.read("access.log").substr(log_taken_)};
    log_taken_ += log.str().size();
    for (std::string line, word; std::getline(log, line);) {
        std::istringstream words{line.substr(line.find('"'))};
        LoggedRequest logged;
        words >> word >> logged.path >> word >> logged.status >> logged.body_bytes;
        if (logged.path != "/end-of-log") requests.push_back(logged);
    }
    return requests;
}

Nginx::~Nginx() {
    kill(process_, SIGTERM);
    waitpid(process_, nullptr, 0);
}

}  // namespace larder::test
