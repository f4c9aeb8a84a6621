fn main() {
    print!("ok");
}
