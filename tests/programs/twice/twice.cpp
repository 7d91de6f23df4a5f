#include <iostream>

int main() {
    int number;
    std::cout << "Number: ";
    std::cin >> number;
    std::cout << "Twice that is " << 2 * number << "\n";
}
