#include "apps/cli/commands.h"

int main(int argc, char** argv) { return hullcheck::run_command_line(argc, argv); }
