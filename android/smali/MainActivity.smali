# NativeActivity, plus what it does not pass on: links, picked files, Back and layout.
.class public Lapp/pipseed/MainActivity;
.super Landroid/app/NativeActivity;

.field private volatile link:Ljava/lang/String;
.field private volatile picked:Landroid/net/Uri;
.field public volatile request:I

# Both are in src/platform/android/signals.rs.
.method static native wentBack()V
.end method

.method static native laidOut()V
.end method

# NativeActivity loads the library too, but this does not rely on how.
.method static constructor <clinit>()V
    .locals 1
    const-string v0, "pipseed"
    invoke-static {v0}, Ljava/lang/System;->loadLibrary(Ljava/lang/String;)V
    return-void
.end method

.method public constructor <init>()V
    .locals 0
    invoke-direct {p0}, Landroid/app/NativeActivity;-><init>()V
    return-void
.end method

.method protected onCreate(Landroid/os/Bundle;)V
    .locals 3
    # An activity that is made again, or opened from Recents, gets its old intent, whose link is spent.
    if-nez p1, :create
    invoke-virtual {p0}, Landroid/app/Activity;->getIntent()Landroid/content/Intent;
    move-result-object v0
    invoke-virtual {v0}, Landroid/content/Intent;->getFlags()I
    move-result v1
    const v2, 0x100000 # FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY
    and-int/2addr v1, v2
    if-nez v1, :create
    invoke-virtual {v0}, Landroid/content/Intent;->getDataString()Ljava/lang/String;
    move-result-object v0
    iput-object v0, p0, Lapp/pipseed/MainActivity;->link:Ljava/lang/String;

    :create
    invoke-super {p0, p1}, Landroid/app/NativeActivity;->onCreate(Landroid/os/Bundle;)V

    sget v1, Landroid/os/Build$VERSION;->SDK_INT:I
    const/16 v2, 33
    if-lt v1, v2, :done
    invoke-static {p0}, Lapp/pipseed/BackCallback;->register(Landroid/app/Activity;)V
    :done
    return-void
.end method

.method protected onNewIntent(Landroid/content/Intent;)V
    .locals 1
    invoke-super {p0, p1}, Landroid/app/NativeActivity;->onNewIntent(Landroid/content/Intent;)V
    invoke-virtual {p1}, Landroid/content/Intent;->getDataString()Ljava/lang/String;
    move-result-object v0
    iput-object v0, p0, Lapp/pipseed/MainActivity;->link:Ljava/lang/String;
    return-void
.end method

# Gives the newest link once, and null after that.
.method public takeLink()Ljava/lang/String;
    .locals 2
    iget-object v0, p0, Lapp/pipseed/MainActivity;->link:Ljava/lang/String;
    const/4 v1, 0
    iput-object v1, p0, Lapp/pipseed/MainActivity;->link:Ljava/lang/String;
    return-object v0
.end method

.method protected onActivityResult(IILandroid/content/Intent;)V
    .locals 1
    const/4 v0, -1 # RESULT_OK
    if-ne p2, v0, :done
    if-eqz p3, :done
    iput p1, p0, Lapp/pipseed/MainActivity;->request:I
    invoke-virtual {p3}, Landroid/content/Intent;->getData()Landroid/net/Uri;
    move-result-object v0
    iput-object v0, p0, Lapp/pipseed/MainActivity;->picked:Landroid/net/Uri;
    :done
    return-void
.end method

# Gives the newest picked file once, and null after that.
.method public takePicked()Landroid/net/Uri;
    .locals 2
    iget-object v0, p0, Lapp/pipseed/MainActivity;->picked:Landroid/net/Uri;
    const/4 v1, 0
    iput-object v1, p0, Lapp/pipseed/MainActivity;->picked:Landroid/net/Uri;
    return-object v0
.end method

# Back up to Android 15. BackCallback has it from 16.
.method public onBackPressed()V
    .locals 0
    invoke-static {}, Lapp/pipseed/MainActivity;->wentBack()V
    return-void
.end method

.method public onGlobalLayout()V
    .locals 0
    invoke-super {p0}, Landroid/app/NativeActivity;->onGlobalLayout()V
    invoke-static {}, Lapp/pipseed/MainActivity;->laidOut()V
    return-void
.end method
