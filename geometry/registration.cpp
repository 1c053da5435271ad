#include "geometry/registration.h"

#include "geometry/prop_frame.h"

namespace hullcheck {
namespace {

// The 48 symmetries of a cube, the identity first.
std::vector<Mat3> box_symmetries() {
  std::vector<Mat3> all;
  std::array<int, 3> order{0, 1, 2};
  for (bool is_new = true; is_new; is_new = std::next_permutation(order.begin(), order.end())) {
    for (int signs = 0; signs < 8; ++signs) {
      Mat3& each = all.emplace_back(Mat3::Zero());
      for (int row = 0; row < 3; ++row) each(row, order.at(row)) = (signs >> row & 1) != 0 ? -1 : 1;
    }
  }
  return all;
}

struct Pose {
  Mat3 turn;  // It may mirror.
  double scale = 1;
  int scale_rank = 0;          // 0 for none, 1 for a unit factor, 2 for any other.
  Box target;                  // The art's box.
  Vec3 size;                   // The collision's scaled size along the target's axes.
  Vec3 middle;                 // The centre of the collision's box, before the move.
  Vec3 offset = Vec3::Zero();  // From the target's centre to the moved `middle`, along the target's axes.
  double error = 0;

  Transform move() const {
    return Eigen::Translation3d(target.centre + target.axes * offset) * Transform(scale * turn) *
           Eigen::Translation3d(-middle);
  }

  // A sort key that puts likelier mistakes first. After the scale's rank, an upright pose beats a tipped one,
  // then an unmirrored pose beats a mirrored one, then the smaller rotation wins.
  auto oddness() const {
    constexpr double steps = 100;  // Rounding noise must not choose among equal turns.
    return std::tuple(scale_rank, std::lround(steps * (1 - turn(1, 1))) > 0, turn.determinant() < 0,
                      std::lround(steps * (3 - turn.trace())));
  }
};

class Registrar {
 public:
  Registrar(const Art& art, const Cover& cover, double tolerance)
      : art_(art),
        cover_(cover),
        tolerance_(tolerance),
        length_(art.frame().size.x()),
        surface_(cover.surface()) {}

  std::optional<Registration> best() {
    // Round art has no clear axes, so first try the collision's axes.
    const Box own = prop_frame(surface_);
    add_poses(own, box_around(art_.mesh().points, own.axes));
    add_poses(own, art_.frame());
    add_poses(box_around(surface_.points, art_.frame().axes), art_.frame());
    add_poses(box_of(cover_.bounds()), box_of(art_.bounds()));
    if (poses_.empty()) return std::nullopt;
    samples_ = sample_by_area(art_.mesh(), rough_count);
    for (Pose& pose : poses_) pose.error = error_of(pose.move(), pose.scale);
    keep_within(0.03 * length_, most_refined);
    samples_ = sample_by_area(art_.mesh(), fine_count);
    for (Pose& pose : poses_) settle(pose);
    // On round art, some rotation always fits slightly better by chance. So a rotation is kept only if it
    // fits clearly better than no rotation.
    const double least = std::ranges::min(poses_, {}, &Pose::error).error;
    const auto does_without_a_turn = [&](const Pose& pose) {
      return pose.turn.isIdentity(1e-3) && pose.error < 2 * least + 0.004 * length_;
    };
    if (std::ranges::any_of(poses_, does_without_a_turn))
      std::erase_if(poses_, [](const Pose& pose) { return !pose.turn.isIdentity(1e-3); });
    keep_within(as_good(), poses_.size());
    return describe();
  }

 private:
  static constexpr size_t rough_count = 24;
  static constexpr size_t fine_count = 120;
  static constexpr size_t most_refined = 16;

  double as_good() const { return 5e-4 * length_; }

  void add_poses(const Box& from, const Box& to) {
    static const std::vector<Mat3> symmetries = box_symmetries();
    if (!(from.size.norm() > 0)) return;
    const double measured = to.size.norm() / from.size.norm();
    // Collision that is far from the art's size must have been scaled, so a loose match will do. Collision
    // that is near the art's size may only be padded, so it needs a close match.
    const double exactness = std::max(measured, 1 / measured) > 2.4 ? tolerance_ * 2 : tolerance_ / 3;
    const std::array<std::pair<std::optional<double>, double>, 3> scales{
        {{1.0, tolerance_}, {unit_factor_near(measured), tolerance_}, {measured, exactness}}};
    for (const Mat3& symmetry : symmetries) {
      const Mat3 turn = to.axes * symmetry * from.axes.transpose();
      for (int rank = 0; rank < 3; ++rank) {
        const auto& [scale, tolerance] = scales.at(rank);
        const Vec3 size = scale.value_or(0) * symmetry.cwiseAbs() * from.size;
        const auto is_the_same = [&](const Pose& pose) {
          return pose.scale_rank == rank && pose.turn.isApprox(turn, 1e-4);
        };
        // If some other factor fits exactly, its closeness to a unit factor is a coincidence.
        constexpr double exactly = 0.003;
        if (rank == 1 && scale && !sizes_agree(size, to.size, exactly) &&
            sizes_agree(size * measured / *scale, to.size, exactly))
          continue;
        if (scale && sizes_agree(size, to.size, tolerance) && std::ranges::none_of(poses_, is_the_same))
          poses_.push_back({turn, *scale, rank, to, size, from.centre});
      }
    }
  }

  double error_of(const Transform& move, double scale) const {
    const Transform back = move.inverse();
    double sum = 0;
    for (const SurfaceSample& sample : samples_)
      sum += scale * cover_.gap_to(back * sample.point, 2e-3 * length_ / scale);
    return sum / std::max<double>(samples_.size(), 1);
  }

  // Keeps up to `most` poses whose error is within `slack` of the best, the simplest first.
  void keep_within(double slack, size_t most) {
    std::array<double, 3> least{infinity, infinity, infinity};  // For each rank of scale.
    for (const Pose& pose : poses_)
      least.at(pose.scale_rank) = std::min(least.at(pose.scale_rank), pose.error);
    // A freely fitted scale always fits a little better, so it wins only if it fits clearly better.
    const double clearly = slack + 0.01 * length_;
    std::erase_if(poses_, [&](const Pose& pose) {
      return pose.error > 1.2 * least.at(pose.scale_rank) + slack ||
             pose.error > std::ranges::min(least) + clearly;
    });
    std::ranges::stable_sort(poses_, {}, &Pose::oddness);
    if (poses_.size() > most) poses_.erase(poses_.begin() + static_cast<ptrdiff_t>(most), poses_.end());
  }

  // Chooses the collision's offset along each axis. Collision often leaves out feet or a handle, so it need
  // not be centred. It may be flush with either end, or where undoing the mistake about the origin would put
  // it.
  void settle(Pose& pose) const {
    pose.error = error_of(pose.move(), pose.scale);
    const Vec3 about_origin =
        pose.target.axes.transpose() * (pose.scale * pose.turn * pose.middle - pose.target.centre);
    for (int axis = 0; axis < 3; ++axis) {
      const double play = (pose.target.size[axis] - pose.size[axis]) / 2;
      for (const double offset : {play, -play, about_origin[axis]}) {
        if (std::abs(offset) > std::abs(play) + 1e-3 * length_ || std::abs(offset - pose.offset[axis]) < 1e-6)
          continue;
        Pose trial = pose;
        trial.offset[axis] = offset;
        trial.error = error_of(trial.move(), trial.scale);
        if (trial.error < pose.error + (offset == about_origin[axis] ? as_good() : -as_good())) pose = trial;
      }
    }
  }

  bool puts_it_elsewhere(const Transform& move, const Pose& other) const {
    const Transform between = move.inverse() * other.move();
    const double slack = 0.02 * length_ / other.scale;
    return std::ranges::any_of(
        surface_.points, [&](const Vec3& point) { return cover_.gap_to(between * point, slack) > slack; });
  }

  Registration describe() const {
    const Pose& pose = poses_.front();
    Registration found{.move = pose.move(),
                       .scale = pose.scale,
                       .is_unit_factor = pose.scale_rank == 1,
                       .is_mirror = pose.turn.determinant() < 0,
                       .frame = pose.target,
                       .bare = pose.error};
    if (!found.is_mirror) found.turn = Eigen::AngleAxisd(pose.turn).angle();
    found.shift = (found.move * pose.middle - pose.middle).norm();
    const double near = std::max(0.01, 0.02 * art_.frame().size.norm()) / pose.scale;
    const Transform back = found.move.inverse();
    for (const SurfaceSample& sample : samples_)
      found.covered += cover_.gap_to(back * sample.point, near) <= near ? 1.0 / samples_.size() : 0;
    // A fit without rotation has no rival, because any rotation is less likely.
    found.has_rival = !pose.turn.isIdentity(1e-3) && std::ranges::any_of(poses_, [&](const Pose& other) {
      return other.scale_rank == pose.scale_rank && (other.turn.determinant() < 0) == found.is_mirror &&
             puts_it_elsewhere(found.move, other);
    });
    return found;
  }

  const Art& art_;
  const Cover& cover_;
  double tolerance_;
  double length_;
  Mesh surface_;
  std::vector<SurfaceSample> samples_;
  std::vector<Pose> poses_;
};

}  // namespace

std::optional<double> unit_factor_near(double scale) {
  // Between metres, centimetres, millimetres, inches and feet.
  for (const double unit : {100.0, 10.0, 1000.0, 10000.0, 39.37, 2.54, 30.48}) {
    for (const double each : {unit, 1 / unit}) {
      // A bush's collider may well be about a third of its size, so the factor 2.54 must match closely.
      if (std::abs(scale / each - 1) < (unit < 5 ? 0.01 : 0.075)) return each;
    }
  }
  return std::nullopt;
}

bool sizes_agree(const Vec3& a, const Vec3& b, double tolerance) {
  return ((a - b).cwiseAbs().array() <= tolerance * b.array().max(0.2 * b.maxCoeff())).all();
}

std::optional<Registration> register_collision(const Art& art, const Cover& cover, double tolerance) {
  return art.empty() || cover.parts().empty() ? std::nullopt : Registrar(art, cover, tolerance).best();
}

}  // namespace hullcheck
