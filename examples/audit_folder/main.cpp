// Lists the findings in a folder. Given a second folder, it writes fixed copies there and lists what remains.
#include <hullcheck/hullcheck.h>

#include <iostream>

int main(int argc, char** argv) {
  namespace api = hullcheck::api;
  if (argc < 2) {
    std::cerr << "usage: audit_folder FOLDER [FIXED_FOLDER]\n";
    return 2;
  }
  try {
    api::Options options;
    options.settings["fail_on"] = "warning";
    const api::Report report =
        argc > 2 ? api::fix({argv[1]}, argv[2], options) : api::audit({argv[1]}, options);
    for (const api::File& file : report.files) {
      for (const api::Finding& finding : file.findings)
        std::cout << file.path.string() << ": " << finding.severity << ' ' << finding.rule << '\n';
    }
    return report.exit_code;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
