secret: 'Alipay''s public key, or its certificate'
sources:
  - https://central.sonatype.com/artifact/com.alipay.sdk/alipay-sdk-java
provider:
  # No time is checked: notify_time has no zone, and notify_id tells a repeat.
  signatures:
    - algorithm: RsaSHA256
      value: {field: sign}
      encoding: Base64
      signed: "{fields}"
      fields: {pair: "=", separator: "&", except: [sign, sign_type], skipEmpty: true}
    # The SDK's second version of the check, in which sign_type is signed too.
    - algorithm: RsaSHA256
      value: {field: sign}
      encoding: Base64
      signed: "{fields}"
      fields: {pair: "=", separator: "&", except: [sign], skipEmpty: true}
  params:
    - {name: appId, description: "your app's id, so that another merchant's payment does not count", equals: {field: app_id}}
  # Alipay's own header is malformed, and may name another charset than the form's own field.
  contentType: application/x-www-form-urlencoded
  id: ["${payload.notify_id}"]
  type: ["${payload.notify_type}.${payload.trade_status}", "${payload.notify_type}", "${payload.msg_method}"]
  repeatsDiffer: true
  answers:
    - respond: {text: success}
vectors:
  - origin: Maker
    note: Signed by alipay-sdk-java with a test key.
    secret: MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAxH3iB1x8GckKLcCP9Lo6Xls+loOEptw0hlRTcJxBmt4spuYxWxTGL9Jkz2E02o1ydQ0GXSdf7454sJGgm60UTYvdb/i7oClgFz5INjnP2gLMFL537f2gvLWs+wGgjn2efkk8X7I3PyGnuNi47fe/mj2z5X8zk/T5scNaQKlsf6/kHQUQQDd/J+C7iiR21pZuWzD/u10NJSyO9RWrazr0K50NujWW3h4L+OuemEv3zFziH7pn249AqCfG0PsNA4vZW/yyBEOQ4YngCKGCGu1HGMcj8kKESof/RW5+qauR9TSTFzMp1rqd9WsV+cAUX0JB+gnhqX+PODROthgRqjTyQQIDAQAB
    params:
      appId: '2021000000000001'
    headers:
      Content-Type: 'application/x-www-form-urlencoded; text/html; charset=utf-8'
    body: 'notify_time=2026-05-04+12%3A00%3A00&notify_type=trade_status_sync&notify_id=2026050400222120000000000001&app_id=2021000000000001&charset=GBK&version=1.0&sign_type=RSA2&trade_no=2026050422001400000000000001&out_trade_no=4711&subject=%C2%CC%B2%E8+500g&trade_status=TRADE_SUCCESS&total_amount=88.00&sign=F4dcCRjQtUGmfKnSoDOTE3rY6CtmhLGFfeCBXe2HikICpPrQzKdOTNoUGou%2FclVrh4WR%2BKiYvgCjY3P7AeGwNYc683FVhojWUsylbrDwLUw49nk7bB7pCbYha9gHspRA0Pc2Yh%2Btu54EvbKr7WQ1q2OhjhgD55WcKCoRWnZY1p%2BtFV6WvEXvhTvjuW7y5Y3LK43ErZfea5jlvQOL%2B88lS7EQ%2Fi%2BsoHM%2BXKbbFY7JAaz9l2klODw1R7YXN5EG7bfEOHXqDLkc23xsul%2F4hwc2VOLyXmiKQOehDK3NecgdwA%2FHUsOBBkjIbMrMVL1AwHHJbx%2BynGqADx%2BAzyYAyXBmVg%3D%3D'
    id: '2026050400222120000000000001'
    type: trade_status_sync.TRADE_SUCCESS
    payload:
      subject: '绿茶 500g'
    answer: success
  - origin: Maker
    note: Signed by alipay-sdk-java with a test key.
    secret: MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAxH3iB1x8GckKLcCP9Lo6Xls+loOEptw0hlRTcJxBmt4spuYxWxTGL9Jkz2E02o1ydQ0GXSdf7454sJGgm60UTYvdb/i7oClgFz5INjnP2gLMFL537f2gvLWs+wGgjn2efkk8X7I3PyGnuNi47fe/mj2z5X8zk/T5scNaQKlsf6/kHQUQQDd/J+C7iiR21pZuWzD/u10NJSyO9RWrazr0K50NujWW3h4L+OuemEv3zFziH7pn249AqCfG0PsNA4vZW/yyBEOQ4YngCKGCGu1HGMcj8kKESof/RW5+qauR9TSTFzMp1rqd9WsV+cAUX0JB+gnhqX+PODROthgRqjTyQQIDAQAB
    params:
      appId: '2021000000000001'
    headers:
      Content-Type: 'application/x-www-form-urlencoded; text/html; charset=utf-8'
    body: 'notify_time=2026-05-04+12%3A00%3A00&notify_type=trade_status_sync&notify_id=2026050400222120000000000001&app_id=2021000000000001&charset=utf-8&version=1.0&sign_type=RSA2&trade_no=2026050422001400000000000001&out_trade_no=4711&subject=%E7%BB%BF%E8%8C%B6+500g&trade_status=TRADE_SUCCESS&total_amount=88.00&sign=pcSpDCjwHsUQrDvp%2BosApH9XYrBVkxDRXSmA5Tp4QL6NQM1YgsSqFpgpFjmKcnMwcc1vbqTpCsyaedEZ4ZpcPbr4iaGWVs7RhOmqYD2BncIIwVqOiTghCNHBJMnI5Z%2FEzrA8xJ%2B3AVXhTmbC%2BKNBHchCky8IM0jBLfVbv1euYh00N%2FZ%2FSmXewdyz1uNkiFNH6jum4BnnlyYlkQuTDm1rCQawOK2v14V0OFKclyXJeBoAueyewdPKjzVuvNjlT0%2BgR1s46kTmiZAtzaiSW5O8qVhKuVi6UYucIrjaaZb%2FKsUgIIgjce6c0RKv%2ByOD2DoGXu33Tvrb3iZQcFQh6KFcQw%3D%3D'
    id: '2026050400222120000000000001'
    type: trade_status_sync.TRADE_SUCCESS
    payload:
      subject: '绿茶 500g'
    answer: success
