# Teaches Argo CD the health of Hermes's resources:
#   kubectl -n argocd patch configmap argocd-cm --patch-file health-checks.yaml
data:
  resource.customizations.health.hermes.io_HermesRuntime: &health |
    -- Only a refused spec is Degraded. Dead letters, a sick target or a missing Secret are not: that would fail
    -- the very sync that brings the fix.
    local refused = {Invalid = true, Conflict = true, GateClosed = true, KindNotAllowed = true, LimitExceeded = true}

    if obj.status ~= nil and obj.status.conditions ~= nil then
      for _, condition in ipairs(obj.status.conditions) do
        if condition.type == "Ready" and condition.observedGeneration == obj.metadata.generation then
          local status = "Progressing"
          if condition.status == "True" then
            status = obj.spec.suspend and "Suspended" or "Healthy"
          elseif refused[condition.reason] then
            status = "Degraded"
          end
          return {status = status, message = condition.message}
        end
      end
    end
    return {status = "Progressing", message = "The operator has not yet seen this generation."}
  resource.customizations.health.hermes.io_HermesCollector: *health
  resource.customizations.health.hermes.io_HermesRoute: *health
  resource.customizations.health.hermes.io_HermesExecutor: *health
