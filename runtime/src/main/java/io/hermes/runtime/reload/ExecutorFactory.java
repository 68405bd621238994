package io.hermes.runtime.reload;

import io.hermes.crds.executor.ChatExecutor;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.admit.ExecutorKinds;
import io.hermes.rules.manifest.Secrets;
import io.hermes.runtime.broker.Brokers;
import io.hermes.runtime.execute.Executor;
import io.hermes.runtime.execute.chat.ChatTarget;
import io.hermes.runtime.execute.chat.DingTalk;
import io.hermes.runtime.execute.chat.Feishu;
import io.hermes.runtime.execute.chat.Slack;
import io.hermes.runtime.execute.chat.WeCom;
import io.hermes.runtime.execute.email.EmailTarget;
import io.hermes.runtime.execute.file.FileTarget;
import io.hermes.runtime.execute.http.HttpConnections;
import io.hermes.runtime.execute.http.HttpTarget;
import io.hermes.runtime.execute.log.LogExecutor;
import io.hermes.runtime.execute.plugin.PluginTarget;
import io.hermes.runtime.execute.plugin.Plugins;
import io.hermes.runtime.execute.script.ScriptTarget;
import java.nio.file.Path;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** Makes the executors that reach outside, and holds what they share. A kind that is not used is not loaded. */
public final class ExecutorFactory implements AutoCloseable {
    private final Clock clock;
    private final Plugins plugins;
    private final boolean allowScripts;
    private @Nullable HttpConnections connections;

    public ExecutorFactory(Clock clock, Path plugins, boolean allowScripts) {
        this.clock = clock;
        this.plugins = new Plugins(plugins);
        this.allowScripts = allowScripts;
    }

    /**
     * Makes an executor of any kind but emit and queue.
     *
     * @throws io.hermes.rules.manifest.MissingSecretException if a secret is not there
     * @throws IllegalArgumentException with the cause and the remedy, if a secret or a setting cannot be used
     */
    public Executor create(String name, ExecutorSpec spec, Secrets secrets, boolean runtimeAllowsScripts) {
        if (spec.http() != null) {
            return new HttpTarget(spec.http(), spec.batch() != null, secrets, connections(), clock);
        }
        if (spec.kafka() != null || spec.rocketmq() != null || spec.redis() != null) {
            return Brokers.executor(name, spec, secrets);
        }
        if (spec.dingtalk() != null) {
            return new ChatTarget(
                    new DingTalk(signingSecret(spec.dingtalk(), secrets)),
                    spec.dingtalk(),
                    secrets,
                    connections(),
                    clock);
        }
        if (spec.feishu() != null) {
            return new ChatTarget(
                    new Feishu(signingSecret(spec.feishu(), secrets)), spec.feishu(), secrets, connections(), clock);
        }
        if (spec.wecom() != null) {
            return new ChatTarget(new WeCom(), spec.wecom(), secrets, connections(), clock);
        }
        if (spec.slack() != null) {
            return new ChatTarget(new Slack(), spec.slack(), secrets, connections(), clock);
        }
        if (spec.email() != null) {
            return new EmailTarget(name, spec.email(), secrets, clock);
        }
        if (spec.script() != null) {
            return new ScriptTarget(
                    name, spec.script(), spec.batch() != null, secrets, allowScripts || runtimeAllowsScripts);
        }
        if (spec.file() != null) {
            return new FileTarget(name, spec.file());
        }
        if (spec.plugin() != null) {
            return new PluginTarget(name, spec.plugin(), secrets, plugins);
        }
        if (spec.log() != null) {
            return new LogExecutor(name);
        }
        throw new IllegalArgumentException("an executor of kind " + ExecutorKinds.of(spec) + " is not made here");
    }

    private static @Nullable String signingSecret(ChatExecutor spec, Secrets secrets) {
        return spec.signingSecretRef() == null ? null : secrets.text(spec.signingSecretRef());
    }

    private synchronized HttpConnections connections() {
        if (connections == null) {
            connections = new HttpConnections();
        }
        return connections;
    }

    @Override
    public synchronized void close() {
        if (connections != null) {
            connections.close();
        }
    }
}
