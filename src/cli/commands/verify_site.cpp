#include "publish/verify_site.hpp"

#include "cli/sites.hpp"
#include "core/text.hpp"

namespace larder::internal::cli {
namespace {

std::string_view range_word(publishing::RangeSupport range) {
    using enum publishing::RangeSupport;
    return range == honoured ? "honoured" : range == ignored ? "ignored" : "broken";
}

Result<publishing::SiteReport> verify_with_progress(const Arguments& arguments, Console& console) {
    if (arguments.trust.empty()) {
        return Error{ErrorCode::invalid_argument, "to verify a site, give its public keys with --trust"};
    }
    Result<publishing::SiteAccess> site = site_access(arguments);
    if (!site) return site.error();
    publishing::Job job{{4}, {}, step_bars(console, true)};
    return publishing::verify_site(*std::move(site), job);
}

void judge_host(const publishing::HostReport& host, Console& console) {
    if (host.range == publishing::RangeSupport::ignored) {
        console.warn({ErrorCode::network,
                      "the host ignores Range, so players download whole files to get a part of one; "
                      "see that it does not compress .bin files"});
    } else if (host.range == publishing::RangeSupport::broken) {
        console.fail({ErrorCode::network, "the host answers Range with an error or with the wrong bytes"});
    }
    if (host.caches_head) {
        console.warn({ErrorCode::network,
                      "caches may keep the head, and hide a new release; serve it with "
                      "\"Cache-Control: no-cache\""});
    }
}

}  // namespace

Result<void> run_verify_site(const Arguments& arguments, Console& console, JsonWriter& json) {
    const Result<publishing::SiteReport> report = verify_with_progress(arguments, console);
    if (!report) {
        if (arguments.json) json.field("ok", false);
        return report.error();
    }
    for (const Error& damage : report->damage) console.fail(damage);
    if (report->host) judge_host(*report->host, console);
    const std::string warnings = counted(console.warnings().size(), "warning");
    if (arguments.strict && !console.warnings().empty()) {
        console.fail({ErrorCode::invalid_content, warnings + ", and --strict allows none"});
    }

    const site::Head& head = report->head;
    const bool ok = console.errors().empty();
    if (arguments.json) {
        json.field("ok", ok);
        json.field("channel", head.channel);
        json.field("release", head.newest.sequence);
        json.field("signer", head.signer.text());
        json.key("patches_from").array(head.earlier, [&](const auto& from) { json.value(from.release.sequence); });
        json.field("files", report->files);
        json.field("bytes", report->bytes);
        if (!report->host) return {};
        json.field("range", range_word(report->host->range));
        json.field("caches_head", report->host->caches_head);
        json.field("allows_browsers", report->host->allows_browsers);
        return {};
    }
    if (report->host) {
        console.print("Range is {}. Pages of other origins {} read the site.", range_word(report->host->range),
                      report->host->allows_browsers ? "may" : "may not");
    }
    console.print("{} release {} of \"{}\", which patches {}: {} of {}; {}, {}.",
                  console.styled(ok ? Style::green : Style::red, ok ? "OK" : "FAILED"), head.newest.sequence,
                  head.channel, counted(head.earlier.size(), "earlier release"), counted(report->files, "file"),
                  format_size(report->bytes), counted(console.errors().size(), "error"), warnings);
    return {};
}

}  // namespace larder::internal::cli
