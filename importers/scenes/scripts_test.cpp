#include "importers/scenes/scripts.h"

#include <gtest/gtest.h>

namespace hullcheck::test {
namespace {

TEST(Scripts, AChangeOfLayersCountsInAFunctionThatRunsAtTheStart) {
  for (const char* source : {
           "extends RigidBody3D\n\nfunc _ready():\n\tprint(1)\n\n# Why.\n\tcollision_mask = 2\n",
           "func _ready() -> void:\r\n    if a:\r\n\r\n        set_collision_layer_value(1, false)\r\n",
           "class A {\n  void Start()\n  {\n    Physics.IgnoreCollision(a, b);\n  }\n}\n",
           "class A {\n  private void Awake() { body.isKinematic = true; }\n}\n",
       })
    EXPECT_TRUE(scenes::changes_physics_at_start(source)) << source;
}

TEST(Scripts, ALaterChangeOrAMereReadingDoesNotCount) {
  for (const char* source : {
           "",
           "func _ready():",
           "func _ready():\n\tpass\n\nfunc pick_up():\n\tcollision_mask = 0\n",
           "func _ready():\n\told_collision_mask = collision_mask\n\tif collision_layer == 1:\n\t\tpass\n  ",
           "class A {\n  void Start() {\n    Greet();\n  }\n  void Grab() { body.isKinematic = true; }\n}\n",
       })
    EXPECT_FALSE(scenes::changes_physics_at_start(source)) << source;
}

}  // namespace
}  // namespace hullcheck::test
