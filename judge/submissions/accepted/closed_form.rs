// The minimum of a*x^2 + b*x + c is c - b^2 / 4a.
use std::io::{self, BufRead, BufWriter, Write};

fn main() {
    let mut output = BufWriter::new(io::stdout());
    for line in io::stdin().lock().lines() {
        let line = line.unwrap();
        let (mut a, mut b, mut c) = (0.0, 0.0, 0.0);
        for term in line[2..line.find(' ').unwrap()].split('+') {
            let value: f64 = term.split('*').next().unwrap().parse().unwrap_or(1.0);
            match term.find('x') {
                None => c = value,
                Some(_) if term.contains('^') => a = value,
                Some(_) => b = value,
            }
        }
        writeln!(output, "{:.6}", c - b * b / (4.0 * a)).unwrap();
    }
}
