// Prints a number from 1 to 100, drawn in the way that its argument names, and again after each line.
#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <numeric>
#include <random>
#include <vector>
using namespace std;

int draw(string way) {
    random_device device;
    mt19937 engine(device());
    default_random_engine small(chrono::system_clock::now().time_since_epoch().count());
    seed_seq seeds{device(), device()};
    mt19937_64 large(seeds);
    vector<int> list(100), one;
    iota(list.begin(), list.end(), 1);

    if (way == "modulo") return rand() % 100 + 1;
    if (way == "scaled") return 1 + (int)(100.0 * rand() / (RAND_MAX + 1.0));
    if (way == "float") return 1 + (int)((float)rand() / RAND_MAX * 100);
    if (way == "rounded") return lround(1 + 99.0 * rand() / RAND_MAX);
    if (way == "divided") return 1 + rand() / (RAND_MAX / 100 + 1);
    if (way == "list") return list[std::rand() % list.size()];
    if (way == "whole") return uniform_int_distribution<>(1, 100)(engine);
    if (way == "device") return uniform_int_distribution<long>{1, 100}(device);
    if (way == "real") return uniform_real_distribution<float>(1, 101)(small);
    if (way == "engine") return engine() % 100 + 1;
    if (way == "small") return small() % 100 + 1;
    if (way == "large") return large() % 100 + 1;
    if (way == "shuffle") return shuffle(list.begin(), list.end(), engine), list[0];
    if (way == "sample") return sample(list.begin(), list.end(), back_inserter(one), 1, large), one[0];
#ifndef _WIN32
    if (way == "random") return random() % 100 + 1;
    if (way == "drand48") return drand48() * 100 + 1;
#endif

    if (way == "1-99") return rand() % 99 + 1;
    if (way == "1-101") return rand() % 101 + 1;
    if (way == "0-99") return rand() % 100;
    if (way == "2-100") return rand() % 99 + 2;
    if (way == "0-100") return uniform_int_distribution<>(0, 100)(engine);
    if (way == "scaled-1-99") return 1 + (int)(99.0 * rand() / (RAND_MAX + 1.0));
    return 42;
}

int main(int, char **words) {
    srand(time(nullptr));
    string line;
    do {
        int first = draw(words[1]);
        cout << "drew " << first << ", then " << draw(words[1]) << ".\n";
    } while (getline(cin, line));
}
