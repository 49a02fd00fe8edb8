// Reads the figures that the demo prints. Each run is a new process, because the first level of a game loads into
// memory that the process has never touched.
#include "harness.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace larder::bench {
namespace {

/// The numbers that follow `label` on the line that starts with it.
std::vector<double> numbers_after(const std::string& label, const std::string& file) {
    std::ifstream lines{file};
    std::vector<double> numbers;
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with(label)) continue;
        std::istringstream rest{line.substr(label.size())};
        for (double number = 0; rest >> number;) numbers.push_back(number);
    }
    return numbers;
}

const Case loading_frames{"demo/loading", [] {
                              const std::string output = DEMO_FOLDER "/bench-output.txt";
                              const std::string command =
                                  "\"" DEMO_PROGRAM "\" --headless --rate 15 > \"" + output + '"';
                              std::vector<double> by_clock;
                              std::vector<double> by_cpu;
                              for (int run = 0; run < 3; ++run) {
                                  // NOLINTNEXTLINE(bugprone-command-processor): the build chose the command
                                  require(std::system(command.c_str()) == 0, "the demo plays to its end");
                                  const std::vector<double> budget = numbers_after("Larder's budget is", output);
                                  const std::vector<double> row = numbers_after("Larder's updates, loading", output);
                                  require(budget.size() == 1 && row.size() >= 4, "the demo prints its frame times");
                                  by_clock.push_back(row[3] / budget[0]);
                                  if (row.size() > 4) by_cpu.push_back(row[4] / budget[0]);
                              }
                              const std::string work = "the demo's worst loading frame, ";
                              report_at_most(work + "by the clock", percentile(by_clock, 0.5), "of its budget", 1.25);
                              if (!by_cpu.empty())
                                  report_at_most(work + "in CPU time", percentile(by_cpu, 0.5), "of its budget", 1.25);
                          }};

}  // namespace
}  // namespace larder::bench
