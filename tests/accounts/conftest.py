import pytest
from oidc_provider_mock import run_server_in_thread


@pytest.fixture(scope="module")
def issuer():
    """A real OpenID Connect provider on this machine, where anybody is who they say."""
    with pytest.MonkeyPatch.context() as patch, run_server_in_thread() as provider:
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
        patch.setenv("no_proxy", "localhost,127.0.0.1")
        yield f"http://127.0.0.1:{provider.server_port}"
