//! Locks that stop Android from saving power at a table's expense. Each is held until it is
//! dropped.

use jni::objects::JObject;
use jni::refs::Global;

use super::java::{self, call, constant};

const TAG: &str = "pipseed:table";
const WIFI: &str = constant!("android/content/Context" "WIFI_SERVICE" = "wifi");
const POWER: &str = constant!("android/content/Context" "POWER_SERVICE" = "power");
const PARTIAL: i32 = constant!("android/os/PowerManager" "PARTIAL_WAKE_LOCK" = 1);

/// Lets multicast through, and with it the tables nearby.
pub struct MulticastLock(Global<JObject<'static>>);

impl MulticastLock {
    pub fn acquire() -> Option<Self> {
        java::attached("listen for nearby tables", |env| {
            let (wifi, tag) = (java::service(env, WIFI)?, env.new_string(TAG)?);
            let lock = call!(env, &wifi,
                "android/net/wifi/WifiManager" "createMulticastLock" "(Ljava/lang/String;)Landroid/net/wifi/WifiManager$MulticastLock;",
                &tag)?
            .l()?;
            call!(env, &lock, "android/net/wifi/WifiManager$MulticastLock" "acquire" "()V")?;
            env.new_global_ref(lock).map(Self)
        })
    }
}

impl Drop for MulticastLock {
    fn drop(&mut self) {
        java::attached("stop listening for tables", |env| {
            call!(env, &self.0, "android/net/wifi/WifiManager$MulticastLock" "release" "()V")?.v()
        });
    }
}

/// Keeps the processor running while the screen is off, which a foreground service alone does not.
pub struct WakeLock(Global<JObject<'static>>);

impl WakeLock {
    pub fn acquire() -> Option<Self> {
        java::attached("stay awake for the table", |env| {
            let (power, tag) = (java::service(env, POWER)?, env.new_string(TAG)?);
            let lock = call!(env, &power,
                "android/os/PowerManager" "newWakeLock" "(ILjava/lang/String;)Landroid/os/PowerManager$WakeLock;",
                PARTIAL, &tag)?
            .l()?;
            call!(env, &lock, "android/os/PowerManager$WakeLock" "acquire" "()V")?;
            env.new_global_ref(lock).map(Self)
        })
    }
}

impl Drop for WakeLock {
    fn drop(&mut self) {
        java::attached("let the phone sleep", |env| {
            call!(env, &self.0, "android/os/PowerManager$WakeLock" "release" "()V")?.v()
        });
    }
}
