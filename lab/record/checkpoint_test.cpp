#include "lab/record/checkpoint.h"

#include <gtest/gtest.h>

#include "lab/optimize/catalog.h"
#include "lab/record/command.h"
#include "support/files.h"
#include "support/testing.h"

namespace descent::lab {
namespace {

std::string saved(const Session& session) { return write_checkpoint(session, diagnose(session)); }

// Every optimizer, noise, an estimated gradient, a random start and a change of settings.
Session busy_session(int steps) {
    Setup setup = {.formula = "x^4 - 4x^2 + xy +\t3y²",
                   .starts = {{2, -0.0}},
                   .optimizers = {},
                   .settings = {.rate = 0.02, .noise = 0.25},
                   .restarts = 1,
                   .seed = 7,
                   .view = View{-3, 3, -2, 2}};
    for (std::size_t kind = 0; kind < optimizer_names.size(); ++kind)
        setup.optimizers.push_back(static_cast<Optimizer>(kind));
    Session session(setup);
    session.advance(3);
    session.change({.rate = 0.03,
                    .beta1 = 0.8,
                    .beta2 = 0.5,
                    .weight_decay = 0.1,
                    .noise = 0.5,
                    .gradient = Gradient::central});
    session.advance(steps - 3);
    return session;
}

std::string refusal(const std::string& json) {
    try {
        read_checkpoint(json);
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

// The file was written by release 1.0.0. It must never be written again.
TEST(Checkpoint, FormatOneResumesBitForBit) {
    Session resumed = read_checkpoint(read_file(source_path("testdata/lab/format-1.json")));
    ASSERT_EQ(resumed.clock(), 6);
    resumed.advance(50);
    EXPECT_EQ(saved(resumed), saved(busy_session(56)));
}

TEST(Checkpoint, ResumesLikeTheUnbrokenRun) {
    Session resumed = read_checkpoint(saved(busy_session(20)));
    resumed.advance(130);
    EXPECT_EQ(saved(resumed), saved(busy_session(150)));
}

TEST(Checkpoint, KeepsRunsThatStopped) {
    Session session({.formula = "x^4 + sqrt(x^2 - 1)", .starts = {{0, 0}, {9, 0}, {1, 0}, {1e200, 0}}});
    session.advance();
    const std::string json = saved(session);
    EXPECT_EQ(saved(read_checkpoint(json)), json);
    EXPECT_EQ(saved(read_checkpoint("\ufeff" + json + "\r\n")), json);
}

TEST(Checkpoint, NamesWhatIsDamaged) {
    Session session({.formula = "x^2", .starts = {{4, 0}}, .settings = {.rate = 0.25}, .steps = 2});
    session.advance();
    const std::string json = saved(session);
    const std::vector<std::array<std::string, 3>> edits = {
        {R"("format": 1)", R"("format": 2)", "newer release"},
        {R"("format": 1)", R"("format": "1")", "format must be a number"},
        {R"("lr": 0.25)", R"("lr": -1)", "lr must be"},
        {R"("lr": 0.25,)", "", "setup.settings.lr is missing"},
        {R"("clock": 2)", R"("clock": 1)", "clock"},
        {R"("format": 1)", R"("format": NaN)", "line 2 is not"},
        {"]\n}", "", "cut short"},
        {R"("x^2")", R"("x^3+1")", "runs[0].loss"},
        {R"("x^2")", R"("x^")", "expected a number"},
        {R"("second_moment": [0])", R"("second_moment": [-1])", "negative"},
        {R"("changes": [])", R"("changes": )" + std::string(100, '['), "nested"},
        {"[[4],[2],[1]]", "[[4],[1]]", "runs[0].path"},
        {"[[4],[2],[1]]", "[[5],[2],[1]]", "its start"},
        {"[[4],[2],[1]]", "[[4],[2,0],[1]]", "each variable"},
        {"[[4],[2],[1]]", "[[4],null,[1]]", "list of points"},
        {"[[4],[2],[1]]", "7", "list of points"}};
    for (const auto& [before, after, words] : edits) {
        const std::string message =
            refusal(std::string(json).replace(json.find(before), before.size(), after));
        EXPECT_NE(message.find(words), std::string::npos) << after << ": " << message;
    }
    for (std::size_t length = 0; length + 1 < json.size(); ++length)
        EXPECT_NE(refusal(json.substr(0, length)), "accepted");
    EXPECT_NE(refusal("\xff\xfe{").find("UTF-16"), std::string::npos);
}

TEST(Checkpoint, ASetupStandsAlone) {
    for (const Surface& surface : surfaces())
        EXPECT_EQ(read_setup(write_setup(surface.setup)), surface.setup);
    EXPECT_EQ(read_setup(R"({"formula": "x", "starts": [[1]]})"),
              (lab::Setup{.formula = "x", .starts = {{1, 0}}}));
    EXPECT_EQ(read_settings(R"({"lr": 2})"), Settings{.rate = 2});
}

TEST(Command, NamesOnlyWhatDiffers) {
    EXPECT_EQ(command_for({.formula = "2*x^2+1", .starts = {{3, 0}}, .settings = {.rate = 0.5}}),
              "descent-lab run '2*x^2+1' --start 3 --lr 0.5");
    EXPECT_EQ(command_for(lesson_named("saddle").scenes[0].setup),
              "descent-lab run --surface saddle --optimizer sgd,adam --gradient forward");
}

}  // namespace
}  // namespace descent::lab
