#include "judge/cli/stress_choice.h"

#include <fmt/format.h>

#include "judge/cli/options.h"
#include "judge/format/learn/learn.h"
#include "judge/format/text.h"
#include "judge/problem/format_reducer.h"
#include "judge/problem/helpers.h"
#include "support/files.h"

namespace descent::judge {
namespace {

Validator format_validator(const format::Format& format) {
    return [format](const Test& test) -> std::optional<std::string> {
        const std::optional<format::Flaw> flaw = format::validate(format, test.input.text());
        if (!flaw) return std::nullopt;
        return fmt::format("line {} does not fit the format: {}", flaw->line, flaw->reason);
    };
}

void add_validator(Problem& problem, const Validator& added) {
    problem.validator = [known = problem.validator, added](const Test& test) {
        const std::optional<std::string> complaint = added(test);
        return complaint || !known ? complaint : known(test);
    };
}

}  // namespace

// The last test is seldom a special one, as a sample may be.
Test test_like(const std::vector<Test>& tests) {
    Test test = tests.empty() ? Test() : tests.back();
    test.input = "";
    test.answer = "";
    return test;
}

CLI::Option* add_input_option(CLI::App& command, std::optional<std::string>& input) {
    return add_parsed(command, "--input", "FORMAT",
                      "The input's format, such as 'n=1..2e5; a[n]=0..9', or @FILE",
                      [&input](const std::string& text) { input = text; });
}

CLI::Option* add_size_option(CLI::App& command, std::optional<std::size_t>& size, const std::string& help) {
    return command
        .add_option_function<std::size_t>(
            "--size", [&size](std::size_t value) { size = value; }, help)
        ->type_name("N")
        ->check(whole_number())
        ->check(CLI::Range(std::size_t(1), format::max_values).description(""));
}

std::string read_input_file(const std::string& file) {
    constexpr std::size_t max_bytes = 256 * megabyte;
    std::string text = read_file(file == "-" ? "/dev/stdin" : file, max_bytes + 1);
    if (text.size() > max_bytes)
        throw std::runtime_error(fmt::format("{} is over the limit of {} MB", file, max_bytes / megabyte));
    return text;
}

format::Generator read_format(const std::string& input) {
    std::error_code not_a_path;
    if (std::filesystem::is_regular_file(input, not_a_path)) {
        throw std::invalid_argument("--input takes a format; to read one from a file, write --input @" +
                                    input);
    }
    const std::string notation =
        input.starts_with('@') ? read_file(input.substr(1), format::max_notation_bytes + 1) : input;
    if (is_utf16(notation)) throw std::runtime_error(input.substr(1) + " is UTF-16; save it as UTF-8");
    return format::Generator(format::parse(notation));
}

Problem helped_problem(const ProblemChoice& choice, const HelperChoice& helpers, const Settings& settings) {
    std::optional<format::Format> format;
    if (helpers.input) format = read_format(*helpers.input).format();
    Problem problem = choice.package ? choose_problem(choice, settings) : described_problem(choice, settings);
    if (problem.interactor)
        throw std::invalid_argument("an interactive problem can only be run on its tests; use test");
    const auto program = [&](const char* role, const std::filesystem::path& path) {
        return jury_program(role, path, settings, problem);
    };

    if (helpers.reference)
        problem.reference = program_reference(program("the reference", *helpers.reference));
    if (!problem.reference) {
        if (choice.package)
            throw std::invalid_argument(
                "the package has no accepted submission that runs here; add --reference");
        if (choice.comparison.is_given())
            throw std::invalid_argument("a comparison needs answers; add --reference");
        problem.reference = [](const Test&, std::optional<Microseconds>) { return Content(); };
        problem.has_answers = false;
        if (!choice.checker) problem.checker = [](const Test&, const Content&) { return Ruling(); };
    }
    if (helpers.validator)
        add_validator(problem, program_validator(program("the validator", *helpers.validator)));
    if (format) add_validator(problem, format_validator(*format));

    Samples samples = samples_of_tests(problem.tests);
    if (helpers.generator) {
        const auto generate = program_generator(program("the generator", *helpers.generator));
        samples = samples_of_generator(generate);
        problem.random_tests.draw = [generate, pattern = test_like(problem.tests)](std::uint64_t seed,
                                                                                   std::size_t) {
            Test test = pattern;
            test.name = fmt::format("seed {}", seed);
            test.input = generate(seed);
            return test;
        };
    }
    if (format) {
        problem.reducer = stated_format_reducer(*format);
    } else if (helpers.generator || problem.validator) {
        problem.reducer = learned_format_reducer(samples, static_cast<bool>(problem.validator));
    }
    problem.uses_sanitizers = true;
    return problem;
}

void add_random_tests(Problem& problem, const HelperChoice& helpers) {
    std::optional<format::Format> format;
    if (helpers.input) {
        format = read_format(*helpers.input).format();
    } else if (!problem.tests.empty() && problem.validator) {
        const std::vector<format::Guess> guesses = format::learn(samples_of_tests(problem.tests)(), true);
        if (!guesses.empty()) {
            format = guesses[0].format;
            problem.notes.push_back("The cases were drawn from a format learned from the tests: " +
                                    format->notation);
        }
    }
    if (!format) throw std::invalid_argument("stress needs inputs; add --generator FILE or --input FORMAT");
    problem.random_tests.have_sizes = true;
    problem.random_tests.draw = [generator = format::Generator(*format), pattern = test_like(problem.tests)](
                                    std::uint64_t seed, std::size_t size) {
        Test test = pattern;
        test.name = fmt::format("seed {} at size {}", seed, size);
        test.input = generator.text(seed, size);
        return test;
    };
}

}  // namespace descent::judge
