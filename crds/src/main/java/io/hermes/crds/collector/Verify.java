package io.hermes.crds.collector;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.Durations;
import io.hermes.crds.OrEmpty;
import io.hermes.crds.SecretRef;
import io.hermes.crds.collector.sender.Sender;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a webhook request is authenticated. */
@ValidationRule(
        value =
                "has(self.secretRefs) && size(self.secretRefs) > 0 ? self.type != 'None' : self.type in ['None', 'Custom'] || has(self.params)",
        message =
                "list at least one key in secretRefs, or none for type None; a provider whose keys are fetched needs params instead")
@ValidationRule(
        value = "(self.type == 'Custom') == has(self.custom)",
        message = "set custom for type Custom, and for no other type")
@ValidationRule(
        value = "(self.type == 'Hmac') == has(self.hmac)",
        message = "set hmac for type Hmac, and for no other type")
@ValidationRule(value = "self.type == 'Bearer' || !has(self.bearer)", message = "set bearer only for type Bearer")
public record Verify(
        @JsonPropertyDescription(
                "The scheme. A provider's type also supplies the event's id and type, and answers its handshake.")
        @Required
        Type type,

        @JsonPropertyDescription(
                "The keys, of which any one may match: list two while rotating. For Basic, each holds user:password.")
        @OrEmpty
        @Size(max = 16)
        List<SecretRef> secretRefs,

        @JsonPropertyDescription("The layout of the signature, for type Hmac.") @Nullable
        Hmac hmac,

        @JsonPropertyDescription(
                "Where the token is, for type Bearer. The default is the header Authorization: Bearer.")
        @Nullable
        Bearer bearer,

        @JsonPropertyDescription(
                "How far a signed timestamp may be from now. At 5m, a provider's own tolerance counts.")
        @Default("5m")
        @Pattern(Durations.POSITIVE_PATTERN)
        String tolerance,

        @JsonPropertyDescription(
                "The URL that the sender calls, for providers that sign it. The default is made from the request.")
        @Pattern("^https?://[^/?#]+.*$")
        @Nullable
        String publicUrl,

        @JsonPropertyDescription("The description of the sender, for type Custom.") @Nullable
        Sender custom,

        @JsonPropertyDescription("Plain values that a provider asks for, such as PayPal's webhookId.") @OrEmpty
        Map<String, String> params,

        @JsonPropertyDescription("The keys that decrypt bodies, of which any one may fit.") @OrEmpty @Size(max = 16)
        List<SecretRef> decryptionKeyRefs,

        @JsonPropertyDescription("The tokens that a provider's handshake may show, such as Meta's verify token.")
        @OrEmpty
        @Size(max = 16)
        List<SecretRef> handshakeTokenRefs) {

    /** Another place for a bearer token. */
    @ValidationRule(
            value = "has(self.header) != has(self.queryParameter)",
            message = "set exactly one of header or queryParameter")
    public record Bearer(
            @JsonPropertyDescription("A header whose whole value is the token, such as X-Api-Key.")
            @Pattern("^[A-Za-z0-9_-]+$")
            @Nullable
            String header,

            @JsonPropertyDescription("A query parameter that holds the token, for senders that take only a URL.")
            @Pattern("^[A-Za-z0-9_-]+$")
            @Nullable
            String queryParameter) {}

    /** The schemes, spelled as in YAML. */
    public enum Type {
        Hmac,
        GitHub,
        GitLab,
        Stripe,
        Slack,
        Shopify,
        Twilio,
        StandardWebhooks,
        Bearer,
        Basic,
        None,
        Custom,
        Adyen,
        Alipay,
        AmazonSns,
        AzureEventGrid,
        DingTalk,
        Feishu,
        GooglePubSub,
        PayPal,
        WeChatPay,
        WeCom,
        Alertmanager,
        BigCommerce,
        Bitbucket,
        BitbucketServer,
        Buildkite,
        Calendly,
        CircleCI,
        ClickUp,
        Discord,
        DocuSign,
        Dropbox,
        Gitea,
        Gitee,
        GoCardless,
        Grafana,
        Harbor,
        HubSpot,
        Intercom,
        Jira,
        LINE,
        Linear,
        Mailgun,
        Meta,
        Monday,
        Okta,
        Paddle,
        PagerDuty,
        Razorpay,
        SendGrid,
        Sentry,
        Square,
        Telegram,
        TerraformCloud,
        Typeform,
        Vercel,
        WooCommerce,
        Xero,
        Zendesk,
        Zoom,
        // A further provider is a constant here, and a file of its name in the rules module's providers folder.
    }
}
