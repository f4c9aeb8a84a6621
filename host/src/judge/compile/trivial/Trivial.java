public class Trivial {
  public static void main(String[] arguments) {
    System.out.print("ok");
  }
}
