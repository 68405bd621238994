package io.hermes.e2e;

import org.junit.platform.suite.api.SelectPackages;
import org.junit.platform.suite.api.Suite;

/** Runs the brokers' tests together. Maven would deal their classes out one by one, and each would start every server. */
@Suite
@SelectPackages("io.hermes.e2e.brokers")
class AllBrokersTest {}
