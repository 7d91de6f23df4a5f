module Assignment2 {
	requires org.junit.jupiter.api;
}
