/** The JVM finds null pointers and the end of a stack by faulting, so it dies if Weft keeps its faults from it. */
public class UnderJava {
  static native boolean containsFaults();

  static int descend(int depth) {
    return descend(depth + 1) + 1;
  }

  static int lengthOf(int[] array) {
    return array.length;
  }

  static boolean catchesItsOwnFaults() {
    int caught = 0;
    try {
      descend(0);
    } catch (StackOverflowError expected) {
      ++caught;
    }
    try {
      lengthOf(null);
    } catch (NullPointerException expected) {
      ++caught;
    }
    return caught == 2;
  }

  public static void main(String[] arguments) {
    System.load(arguments[0]);
    for (int round = 0; round < 3; ++round) {
      if (!containsFaults()) throw new AssertionError("a kernel's fault was not contained");
      if (!catchesItsOwnFaults()) throw new AssertionError("an exception was lost");
    }
  }
}
