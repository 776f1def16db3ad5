inline int bias() { return 100; }
int shifted(int x) { return x + bias(); }
