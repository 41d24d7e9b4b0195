#include <iostream>
#include <iterator>

#include "answers.hpp"

int main() { std::cout << ortholap::stand_ins::answers({std::istreambuf_iterator(std::cin), {}}); }
