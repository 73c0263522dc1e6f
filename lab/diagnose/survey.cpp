#include "lab/diagnose/survey.h"

namespace descent::lab {
namespace {

class Lattice {
  public:
    Lattice(const Landscape& landscape, const Region& region, int samples)
        : region_(region),
          rows_(landscape.variables() == 1 ? 1 : static_cast<int>(std::sqrt(samples))),
          columns_(samples / rows_) {
        for (int index = 0; index < size(); ++index) losses_.push_back(landscape.loss(point(index)));
    }

    int size() const { return rows_ * columns_; }
    double loss(int index) const { return losses_[index]; }

    Point point(int index) const {
        const std::div_t place = std::div(index, columns_);
        const Point sides = difference(region_.high, region_.low);
        return {region_.low[0] + sides[0] * (place.rem + 0.5) / columns_,
                region_.low[1] + sides[1] * (place.quot + 0.5) / rows_};
    }

    // Of equal neighbours only the first counts, or a plateau would be all dips. The border has none.
    bool is_dip(int index) const {
        const auto [row, column] = std::pair(index / columns_, index % columns_);
        const int across = rows_ == 1 ? 0 : 1;
        if (column == 0 || column == columns_ - 1 || row < across || row >= rows_ - across) return false;
        for (int down = -across; down <= across; ++down) {
            for (int right = -1; right <= 1; ++right) {
                const int other = index + down * columns_ + right;
                if (other < index ? losses_[other] <= loss(index) : losses_[other] < loss(index))
                    return false;
            }
        }
        return std::isfinite(loss(index));
    }

  private:
    Region region_;
    int rows_, columns_;
    std::vector<double> losses_;
};

}  // namespace

std::vector<Basin> survey(const Landscape& landscape, const Region& region, int samples, std::size_t most) {
    const Lattice lattice(landscape, region, samples);
    std::vector<int> dips;
    for (int index = 0; index < lattice.size(); ++index) {
        if (lattice.is_dip(index)) dips.push_back(index);
    }
    std::stable_sort(dips.begin(), dips.end(),
                     [&](int one, int other) { return lattice.loss(one) < lattice.loss(other); });
    dips.resize(std::min(dips.size(), most));
    std::vector<Basin> basins;
    basins.reserve(dips.size());
    for (const int dip : dips) basins.push_back(find_basin(landscape, lattice.point(dip)));
    return basins;
}

}  // namespace descent::lab
