int print_climb(void);

int main(void) { return print_climb(); }
