// A till for a cafe. It reads its prices from prices.txt, or from the file that is named after the
// program. Paying adds 13 % tax and writes receipt.txt.

#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

struct Item {
    std::string name;
    long cents;
    int ordered;
};

const int TAX_PER_CENT = 13;

std::string money(long cents) {
    std::ostringstream text;
    text << '$' << cents / 100 << '.' << std::setw(2) << std::setfill('0') << cents % 100;
    return text.str();
}

// Asks until the answer is a whole number from low to high. Gives 0 at the end of the input.
int ask(const std::string& question, int low, int high) {
    std::string line;
    while (std::cout << question && std::getline(std::cin, line)) {
        std::istringstream words(line);
        int number;
        std::string rest;
        if (words >> number && !(words >> rest) && number >= low && number <= high) {
            return number;
        }
        std::cout << "Type a number from " << low << " to " << high << ".\n";
    }
    return 0;
}

long subtotal(const std::vector<Item>& items) {
    long cents = 0;
    for (const Item& item : items) {
        cents += item.cents * item.ordered;
    }
    return cents;
}

void order(std::vector<Item>& items) {
    int number = ask("Item: ", 1, static_cast<int>(items.size()));
    if (number > 0) {
        items[number - 1].ordered += ask("How many: ", 1, 20);
        std::cout << "Subtotal: " << money(subtotal(items)) << '\n';
    }
}

void pay(const std::vector<Item>& items) {
    long tax = (subtotal(items) * TAX_PER_CENT + 50) / 100;
    std::ofstream receipt("receipt.txt");
    for (const Item& item : items) {
        if (item.ordered > 0) {
            receipt << item.ordered << " x " << item.name << ' ' << money(item.cents * item.ordered) << '\n';
        }
    }
    receipt << "Total: " << money(subtotal(items) + tax) << '\n';
    std::cout << "Tax: " << money(tax) << "\nTotal: " << money(subtotal(items) + tax) << '\n';
}

int main(int count, char** arguments) {
    std::string name = count > 1 ? arguments[1] : "prices.txt";
    std::ifstream prices(name);
    if (!prices) {
        std::cout << "Cannot open " << name << '\n';
        return 1;
    }
    std::vector<Item> items;
    double price;
    while (prices >> name >> price) {
        items.push_back({name, static_cast<long>(price * 100 + 0.5), 0});
    }

    while (true) {
        int choice = ask("1 Prices, 2 Order, 3 Pay, 4 Leave: ", 1, 4);
        if (choice == 1) {
            for (std::size_t index = 0; index < items.size(); index++) {
                std::cout << index + 1 << ". " << items[index].name << ' ' << money(items[index].cents) << '\n';
            }
        } else if (choice == 2) {
            order(items);
        } else if (choice == 3 && subtotal(items) == 0) {
            std::cout << "Nothing has been ordered.\n";
        } else if (choice == 3) {
            pay(items);
            return 0;
        } else {
            std::cout << "Goodbye.\n";
            return 0;
        }
    }
}
