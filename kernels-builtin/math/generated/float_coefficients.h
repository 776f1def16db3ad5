// Written by scripts/fit_math. Do not edit.
#pragma once

static __constant float lnTwoParts[] = {0x1.62e4p-1f, 0x1.7f7d1cp-20f};
static __constant float log10TwoParts[] = {0x1.344p-2f, 0x1.3509f8p-18f};
static __constant float log2EParts[] = {0x1.715476p+0f, 0x1.4ae0cp-26f};
static __constant float log10EParts[] = {0x1.bcb7b2p-2f, -0x1.5b235ep-27f};
static __constant float thirdParts[] = {0x1.555556p-2f, -0x1.555556p-27f};
static __constant float halfPiParts[] = {0x1.921fb6p+0f, -0x1.777a5cp-25f, -0x1.ee59dap-50f};

// e^r = 1 + r P(r) on [-0.3466, 0.3466], to 2^-23.4.
static __constant float expQuotient[] = {0x1.fffff6p-1f, 0x1.fffdc4p-2f, 0x1.555a6cp-3f, 0x1.573a88p-5f,
                                         0x1.0fa81ep-7f};

// 2^r = 1 + r P(r) on [-0.5001, 0.5001], to 2^-23.4.
static __constant float exp2Quotient[] = {0x1.62e42ap-1f, 0x1.ebf9bcp-3f, 0x1.c6b754p-5f, 0x1.3ceab8p-7f,
                                          0x1.5bb9fap-10f};

// 10^r = 1 + r P(r) on [-0.1505, 0.1505], to 2^-28.9.
static __constant float exp10Quotient[] = {0x1.26bb1cp+1f, 0x1.53524ap+1f, 0x1.046f68p+1f,
                                           0x1.2bd9d6p+0f, 0x1.15847ap-1f, 0x1.a68c46p-3f};

// e^r = 1 + r + r^2 P(r) on [-0.3467, 0.3467], to 2^-26.2.
static __constant float expTail[] = {0x1.fffffep-2f, 0x1.5554bp-3f, 0x1.555674p-5f, 0x1.1227ap-7f, 0x1.6bebb6p-10f};

// atanh s = s + s^3 / 3 + s^5 P(s^2) on [0, 0.02944], to 2^-36.8.
static __constant float atanhLongTail[] = {0x1.999ap-3f, 0x1.245292p-3f, 0x1.df9e04p-4f};

// sin r = r + r^3 P(r^2) on [0, 0.6358], to 2^-27.8.
static __constant float sinTail[] = {-0x1.555544p-3f, 0x1.11069cp-7f, -0x1.990dfcp-13f};

// cos r = 1 + r^2 P(r^2) on [0, 0.6358], to 2^-24.5.
static __constant float cosQuotient[] = {-0x1.ffffacp-2f, 0x1.553d0ap-5f, -0x1.640f1p-10f};

// tan r = r + r^3 P(r^2) on [0, 0.6169], to 2^-25.7.
static __constant float tanTail[] = {0x1.5554ep-2f,  0x1.112db8p-3f, 0x1.b58b92p-5f,
                                     0x1.9044f6p-6f, 0x1.98cee2p-9f, 0x1.33906cp-7f};

// atan t = t + t^3 P(t^2) on [0, 1], to 2^-25.8.
static __constant float atanTail[] = {-0x1.5554dcp-2f, 0x1.9978fcp-3f, -0x1.230b14p-3f, 0x1.b4e2bap-4f,
                                      -0x1.355994p-4f, 0x1.62038ep-5f, -0x1.0c31d4p-6f, 0x1.7edb56p-9f};

// asin s = s + s^3 P(s^2) on [0, 0.25], to 2^-27.6.
static __constant float asinTail[] = {0x1.5555c8p-3f, 0x1.3301ecp-4f, 0x1.747dfep-5f, 0x1.8c2868p-6f, 0x1.596eb8p-5f};

// cbrt v = R(v) on [0.353, 2.829], to 2^-13.2.
static __constant float cubeRoot[] = {0x1.5ded88p-2f, 0x1.4eb632p+1f, 0x1.004928p+0f};
static __constant float cubeRootDenominator[] = {0x1p+0f, 0x1.4ec94ep+1f, 0x1.5e79ap-2f};

// erf a = 1 - e^(-a R(a)) on [0, 4], to 2^-22.3.
static __constant float erfExponent[] = {0x1.20dd78p+0f, 0x1.45f0f6p-1f,  0x1.a5aabep-4f,  -0x1.449eccp-6f,
                                         0x1.0fda4p-10f, 0x1.2691a8p-11f, -0x1.c73146p-14f};
static __constant float erfExponentDenominator[] = {0x1p+0f};

// erfc a = e^(-a^2) / (1 + a R(a)) on [0, 11], to 2^-27.1.
static __constant float erfcSlope[] = {0x1.20dd7cp+0f, 0x1.ad208cp+0f, 0x1.1a73aep+0f, 0x1.8259cep-2f, 0x1.e34c0ep-5f};
static __constant float erfcSlopeDenominator[] = {0x1p+0f, 0x1.3e50ap+0f, 0x1.79379ep-1f, 0x1.da6204p-3f,
                                                  0x1.10ac88p-5f};

// 1 / gamma(1 + f) = 1 + f (1 - f) P(f) on [0, 1], to 2^-25.8.
static __constant float gammaBulge[] = {0x1.2788dp-1f,  -0x1.4231cep-4f, -0x1.ee58b6p-4f, 0x1.78f62p-5f,
                                        0x1.b0fc3cp-9f, -0x1.67b962p-8f, 0x1.1d8d44p-10f};

// lgamma a = (a - 1/2) log a - a + log(2 pi) / 2 + P(1 / a^2) / a on [0, 0.001736], to 2^-37.2.
static __constant float stirlingTail[] = {0x1.555556p-4f, -0x1.6bdd0cp-9f};

// log(1 + f) = f + f^2 P(f) on [-0.2929, 0.4142], to 2^-25.0.
static __constant float log1pTail[] = {-0x1.fffffap-2f, 0x1.5556f4p-2f, -0x1.00049ep-2f, 0x1.98d2cep-3f,
                                       -0x1.535c94p-3f, 0x1.318422p-3f, -0x1.25084p-3f,  0x1.65d4dep-4f};

// log2((1 + s) / (1 - s)) = s P(s^2) on [0, 0.02944], to 2^-30.4.
static __constant double wideLog2Quotient[] = {0x1.7154764e6d486p+1, 0x1.ec70e63b8fd53p-1, 0x1.2747092f36d38p-1,
                                               0x1.ba1c3cc2246b2p-2};

// 2^r = 1 + r P(r) on [-0.5001, 0.5001], to 2^-28.9.
static __constant double wideExp2Quotient[] = {0x1.62e430af6f1f9p-1, 0x1.ebfbdc3bb27b2p-3,  0x1.c6aee82d63901p-5,
                                               0x1.3b2d4cfbd3d7p-7,  0x1.5f3e83c715075p-10, 0x1.41fbf4d27ef26p-13};

// sin(pi h) = h P(h^2) on [0, 0.25], to 2^-27.5.
static __constant float sinpiQuotient[] = {0x1.921fb6p+1f, -0x1.4abbc2p+2f, 0x1.4668bp+1f, -0x1.324ccep-1f,
                                           0x1.3db016p-4f};

// cos(pi h) = 1 + h^2 P(h^2) on [0, 0.25], to 2^-24.2.
static __constant float cospiQuotient[] = {-0x1.3bd3bp+2f, 0x1.03bdaap+2f, -0x1.550418p+0f, 0x1.c2b942p-3f};
