// Finds the scripts and files that may depend on a collider staying as it is.
#pragma once

#include "importers/unity/files.h"
#include "importers/unity/hierarchy.h"

namespace hullcheck::unity {

class Users {
 public:
  Users(const Path& file, Project& project);

  // Describes what refers to the collider's id: "a script", or a file's name. Empty if nothing does.
  std::string holder_of(const Object& collider);

  // The file name of a script on the object that looks up colliders by class. Empty if there is none.
  std::string seeker_on(const Host& host);

 private:
  Path file_;
  Project& project_;
  UnityProject unity_;
};

}  // namespace hullcheck::unity
