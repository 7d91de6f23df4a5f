// From JDK 17 on, java.util.Random itself draws from any range. See before17/Ranged.java.

package testplanjvm;

public class Ranged extends java.util.Random {
    Ranged(long seed) {
        super(seed);
    }
}
