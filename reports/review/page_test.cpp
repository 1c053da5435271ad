#include "reports/review/page.h"

#include "audit/batch/examine.h"
#include "audit/results/judge.h"
#include "audit/test_support.h"

namespace hullcheck::test {
namespace {

TEST(ReviewPage, PastItsSizeLeavesOutGeometryButNoFinding) {
  Workbench bench;
  hullcheck::Run run{
      .files = {examine({.input = {fixture("bed_swallows_mattress.fbx")}, .draw = true}, bench)}};
  set_hidden_aside(run.files[0]);
  EXPECT_THAT(review_page(run, {}), testing::AllOf(HasSubstr("\"leftOut\":0"), HasSubstr("id=\"mesh-")));
  EXPECT_THAT(review_page(run, {}, {}, 100),
              testing::AllOf(HasSubstr("\"leftOut\":2"), Not(HasSubstr("id=\"mesh-")),
                             HasSubstr("wraps the whole"), HasSubstr("is inside that of")));
}

}  // namespace
}  // namespace hullcheck::test
