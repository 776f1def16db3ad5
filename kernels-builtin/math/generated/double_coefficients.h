// Written by scripts/fit_math. Do not edit.
#pragma once

static __constant double lnTwoParts[] = {0x1.62e42fefa3p-1, 0x1.3de6af278ece6p-42};
static __constant double log10TwoParts[] = {0x1.34413509f7p-2, 0x1.3fde623e2566bp-43};
static __constant double log2EParts[] = {0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56};
static __constant double log10EParts[] = {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};
static __constant double thirdParts[] = {0x1.5555555555555p-2, 0x1.5555555555555p-56};
static __constant double halfPiParts[] = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110};

// e^r = 1 + r P(r) on [-0.3466, 0.3466], to 2^-58.0.
static __constant double expQuotient[] = {0x1p+0,
                                          0x1.000000000000bp-1,
                                          0x1.55555555554b3p-3,
                                          0x1.555555555016dp-5,
                                          0x1.111111112f8a9p-7,
                                          0x1.6c16c185640e9p-10,
                                          0x1.a01a0111a3218p-13,
                                          0x1.a01997417aedap-16,
                                          0x1.71df4916dbb72p-19,
                                          0x1.28afb10425136p-22,
                                          0x1.ad59250628597p-26};

// 2^r = 1 + r P(r) on [-0.5001, 0.5001], to 2^-58.0.
static __constant double exp2Quotient[] = {0x1.62e42fefa39efp-1,  0x1.ebfbdff82c5a4p-3,  0x1.c6b08d7049fe8p-5,
                                           0x1.3b2ab6fba00fdp-7,  0x1.5d87fe78cd752p-10, 0x1.4309130edf69cp-13,
                                           0x1.ffcbfba95095ap-17, 0x1.62bfc78ab0f91p-20, 0x1.b5267d3a9d5f3p-24,
                                           0x1.e61b729ad3e61p-28, 0x1.e79b544b6bc94p-32};

// 10^r = 1 + r P(r) on [-0.1505, 0.1505], to 2^-58.0.
static __constant double exp10Quotient[] = {0x1.26bb1bbb55516p+1,  0x1.53524c73cea77p+1, 0x1.0470591de2c29p+1,
                                            0x1.2bd7609fd4f0fp+0,  0x1.1429ffd1f3a96p-1, 0x1.a7ed70a1f266bp-3,
                                            0x1.16e4df63b6e1fp-4,  0x1.41165e4b18076p-6, 0x1.4898b4e803dbp-8,
                                            0x1.2f7480a8901e2p-10, 0x1.f9953315df7b4p-13};

// e^r = 1 + r + r^2 P(r) on [-0.3467, 0.3467], to 2^-55.6.
static __constant double expTail[] = {
    0x1.0000000000005p-1,  0x1.5555555555539p-3,  0x1.55555555522a3p-5,  0x1.11111111190c6p-7,  0x1.6c16c17ee1f47p-10,
    0x1.a01a0174b6aeap-13, 0x1.a019a759d89f6p-16, 0x1.71de88c791caap-19, 0x1.28a1f74ed5c0ap-22, 0x1.ae6a9f3e3eccbp-26};

// atanh s = s + s^3 / 3 + s^5 P(s^2) on [0, 0.02944], to 2^-66.3.
static __constant double atanhLongTail[] = {0x1.9999999999b3p-3,  0x1.2492492457dbap-3, 0x1.c71c722d5ddabp-4,
                                            0x1.745ce9e65b632p-4, 0x1.3b1eeb7d8d4e7p-4, 0x1.0f7ff6bac3eb5p-4,
                                            0x1.0e42304f77467p-4};

// sin r = r + r^3 P(r^2) on [0, 0.6358], to 2^-57.6.
static __constant double sinTail[] = {-0x1.5555555555546p-3, 0x1.111111110f3afp-7,   -0x1.a01a019b7633cp-13,
                                      0x1.71de34ef90bfep-19, -0x1.ae5dfab97373fp-26, 0x1.5d739e85301c6p-33};

// cos r = 1 + r^2 P(r^2) on [0, 0.6358], to 2^-53.5.
static __constant double cosQuotient[] = {-0x1.fffffffffff81p-2, 0x1.555555554dff7p-5,   -0x1.6c16c162fd5e2p-10,
                                          0x1.a019f731bde9cp-16, -0x1.27dee9982321ep-22, 0x1.1b70b0f3d7d59p-29};

// tan r = r + r^3 P(r^2) on [0, 0.6169], to 2^-56.2.
static __constant double tanTail[] = {
    0x1.55555555554f2p-2,   0x1.11111111182fep-3,  0x1.ba1ba1b46a33fp-5,   0x1.664f49a8953aep-6,  0x1.226e125758559p-7,
    0x1.d6d934061df36p-9,   0x1.7d5b5a175704fp-10, 0x1.37fa97d3d5692p-11,  0x1.d270820eec678p-13, 0x1.1e29171ce7fcp-13,
    -0x1.b8f311f7d573fp-16, 0x1.76ca93f936c0dp-14, -0x1.780554af08115p-15, 0x1.5dd1dfddc0f1dp-16};

// atan t = t + t^3 P(t^2) on [0, 1], to 2^-55.0.
static __constant double atanTail[] = {
    -0x1.555555555544cp-2, 0x1.99999999840fp-3,    -0x1.2492491fa1b84p-3, 0x1.c71c709e084c6p-4,  -0x1.745d022ff47f2p-4,
    0x1.3b12b2ddd953dp-4,  -0x1.11089cb2455cdp-4,  0x1.e17813dbd72fdp-5,  -0x1.ad32ad003c3f2p-5, 0x1.7ee3ce27f6194p-5,
    -0x1.4f44c5b2ee67ep-5, 0x1.1715385102c71p-5,   -0x1.a724f0c6715p-6,   0x1.162a79454939p-6,   -0x1.2cf4b75e76962p-7,
    0x1.f966ccca432dap-9,  -0x1.3125bea33a3bbp-10, 0x1.d3b2cca2ac992p-13, -0x1.53decd1359661p-16};

// asin s = s + s^3 P(s^2) on [0, 0.25], to 2^-55.9.
static __constant double asinTail[] = {0x1.555555555539p-3,  0x1.333333336e7b6p-4,  0x1.6db6db427d34ap-5,
                                       0x1.f1c72c382ca8cp-6, 0x1.6e89f4516ac9fp-6,  0x1.1c6be0b809c4ep-6,
                                       0x1.c6fdd2afc7d5bp-7, 0x1.8ec29465e50abp-7,  0x1.abd2ab8e7f86ap-8,
                                       0x1.3ff286cb73eaep-6, -0x1.09cffad1d443ep-6, 0x1.056c63386cd8bp-5};

// cbrt v = R(v) on [0.353, 2.829], to 2^-31.0.
static __constant double cubeRoot[] = {0x1.9e865fb1fbffcp-3, 0x1.22bb1f0a6f729p+3, 0x1.92825b119f012p+5,
                                       0x1.fbfd1f893ecd6p+5, 0x1.3560922492ed4p+4, 0x1.00cbcd0500571p+0};
static __constant double cubeRootDenominator[] = {0x1p+0,
                                                  0x1.34d4379bef57cp+4,
                                                  0x1.fbc37a9cf520fp+5,
                                                  0x1.92ddc4da03925p+5,
                                                  0x1.2360552d01e0dp+3,
                                                  0x1.9fffa75bbc51fp-3};

// erf a = 1 - e^(-a R(a)) on [0, 6], to 2^-52.3.
static __constant double erfExponent[] = {0x1.20dd750429b6ep+0, 0x1.03097ec24040ap+1, 0x1.b9ad62668636fp+0,
                                          0x1.bc5426fcc79c8p-1, 0x1.147766a09490ep-2, 0x1.9600a4a48d5bfp-5,
                                          0x1.206c0fe3e5e47p-8, 0x1.05215ca161b69p-14};
static __constant double erfExponentDenominator[] = {0x1p+0,
                                                     0x1.3ab2e19cf090bp+0,
                                                     0x1.7d1ec55f726c8p-1,
                                                     0x1.043652632873ap-2,
                                                     0x1.9275715f05c68p-5,
                                                     0x1.2093a51c2aa32p-8,
                                                     0x1.04df54a2e4155p-14};

// erfc a = e^(-a^2) / (1 + a R(a)) on [0, 28], to 2^-54.0.
static __constant double erfcSlope[] = {
    0x1.20dd750429b41p+0, 0x1.5f94d2499ca3dp+1, 0x1.9b4ce07b861acp+1, 0x1.2c7ef1917855dp+1, 0x1.2cfb3a2438cc3p+0,
    0x1.ac657aabc4087p-2, 0x1.b243185ce7996p-4, 0x1.2fee9e2d3ba5ep-6, 0x1.0d08c977666e1p-9, 0x1.d2c19d1d10a7ap-14};
static __constant double erfcSlopeDenominator[] = {0x1p+0,
                                                   0x1.1895d9fd6504ep+1,
                                                   0x1.3040c6b8b125ap+1,
                                                   0x1.a33277ca3f44dp+0,
                                                   0x1.906bbeba6eed4p-1,
                                                   0x1.11e0011fe4343p-2,
                                                   0x1.0c3b48738fa66p-4,
                                                   0x1.6bfc658e74266p-7,
                                                   0x1.38dbc9d0c4117p-10,
                                                   0x1.0756cb9fb1259p-14};

// 1 / gamma(1 + f) = 1 + f (1 - f) P(f) on [0, 1], to 2^-60.7.
static __constant double gammaBulge[] = {0x1.2788cfc6fb619p-1,  -0x1.423382fda20b8p-4,  -0x1.ee3e777ab53b1p-4,
                                         0x1.77cbd93791b49p-5,  0x1.e1cc8fc9dca3ap-9,   -0x1.85af9d86c221p-8,
                                         0x1.4da8a891db95dp-10, 0x1.c376825d20ae6p-14,  -0x1.c34a2b05f28acp-14,
                                         0x1.56d1c591eb0dcp-16, 0x1.68964d5586c6ap-22,  -0x1.02b77819e7ab8p-20,
                                         0x1.d2e89343f351cp-23, -0x1.847d5177ff9e7p-26, 0x1.ca36ccfac2f8dp-31};

// lgamma a = (a - 1/2) log a - a + log(2 pi) / 2 + P(1 / a^2) / a on [0, 0.001736], to 2^-59.5.
static __constant double stirlingTail[] = {0x1.5555555555542p-4, -0x1.6c16c16797694p-9, 0x1.a0196fb901012p-11,
                                           -0x1.365cdc740cfc8p-11};

// atanh s = s + s^3 P(s^2) on [0, 0.02944], to 2^-59.5.
static __constant double atanhTail[] = {0x1.5555555555592p-2, 0x1.999999997ff4cp-3, 0x1.24924941dce81p-3,
                                        0x1.c71c521878441p-4, 0x1.74663c094e74ep-4, 0x1.39a1ffcd5f7e4p-4,
                                        0x1.2f02d7233d09fp-4};
