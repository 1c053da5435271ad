// The baseline for an audit's time: loads each file named on standard input with Assimp, and does nothing
// with it.
#include <assimp/Importer.hpp>
#include <iostream>
#include <string>

int main() {
  Assimp::Importer importer;
  size_t loaded = 0;
  for (std::string path; std::getline(std::cin, path);)
    loaded += importer.ReadFile(path, 0) != nullptr ? 1 : 0;
  std::cout << loaded << " loaded\n";
}
